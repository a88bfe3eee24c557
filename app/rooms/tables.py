"""The schema. Any change to it needs a migration, and a fixture in tests/rooms/fixtures.

Times are seconds since 1970. A secret is stored as its SHA-256.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("teacher", Text, nullable=False),
    Column("origin", Text, nullable=False, unique=True),  # by which a repeated POST is known
    Column("title", Text, nullable=False),
    Column("self_paced", Boolean, nullable=False),
    Column("current", Text),
    Column("version", BigInteger, nullable=False),  # counts the changes that all students see
    Column("writes", BigInteger, nullable=False),  # counts every change
    Column("sequence", BigInteger, nullable=False),
    Column("expires", Double, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("secret", Text, nullable=False),
    Column("name", Text),
    Column("student_id", Text),
    Column("id_key", Text),  # the id as it is compared
    Column("version", BigInteger, nullable=False),  # counts the changes that only they see
    UniqueConstraint("room", "secret"),
    UniqueConstraint("room", "id_key"),
)

activities = Table(
    "activities",
    metadata,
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

answers = Table(
    "answers",
    metadata,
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
