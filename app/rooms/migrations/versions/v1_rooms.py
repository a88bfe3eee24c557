"""Rooms, members, activities and answers."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Text,
    UniqueConstraint,
)

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rooms",
        Column("code", Text, primary_key=True),
        Column("teacher", Text, nullable=False),
        Column("origin", Text, nullable=False, unique=True),
        Column("title", Text, nullable=False),
        Column("self_paced", Boolean, nullable=False),
        Column("current", Text),
        Column("version", BigInteger, nullable=False),
        Column("writes", BigInteger, nullable=False),
        Column("sequence", BigInteger, nullable=False),
        Column("expires", Double, nullable=False),
    )
    op.create_table(
        "members",
        Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("secret", Text, nullable=False),
        Column("name", Text),
        Column("student_id", Text),
        Column("id_key", Text),
        Column("version", BigInteger, nullable=False),
        UniqueConstraint("room", "secret"),
        UniqueConstraint("room", "id_key"),
    )
    op.create_table(
        "activities",
        Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
        Column("id", Text, primary_key=True),
        Column("position", BigInteger, nullable=False),
        Column("kind", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("round", Integer, nullable=False),
        Column("step", Integer, nullable=False),
        Column("due", Double),
        Column("right_choice", Integer),
        Column("basis", Text, nullable=False),
        Column("shown", Text, nullable=False),
        Column("sealed", Text, nullable=False),
    )
    op.create_table(
        "answers",
        Column("room", Text, primary_key=True),
        Column("activity", Text, primary_key=True),
        Column("member", Integer, primary_key=True, autoincrement=False),
        Column("round", Integer, primary_key=True, autoincrement=False),
        Column("sequence", BigInteger, nullable=False),
        Column("entry", Text, nullable=False),
        ForeignKeyConstraint(
            ["room", "activity"], ["activities.room", "activities.id"], ondelete="CASCADE"
        ),
        ForeignKeyConstraint(
            ["room", "member"], ["members.room", "members.number"], ondelete="CASCADE"
        ),
    )
