"""Answers that outlast a reveal, the teacher's rulings, rosters, and the plan."""

from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKeyConstraint,
    Integer,
    Text,
    false,
    true,
)

revision = "2"
down_revision = "1"

YEAR_9999 = 253_370_764_800


def _create_for_each_student(table: str, *columns: Column[Any]) -> None:
    op.create_table(
        table,
        Column("room", Text, primary_key=True),
        Column("activity", Text, primary_key=True),
        Column("member", Integer, primary_key=True, autoincrement=False),
        *columns,
        ForeignKeyConstraint(
            ["room", "activity"], ["activities.room", "activities.id"], ondelete="CASCADE"
        ),
        ForeignKeyConstraint(
            ["room", "member"], ["members.room", "members.number"], ondelete="CASCADE"
        ),
    )
    op.create_index(f"{table}_by_member", table, ["room", "member"])


def upgrade() -> None:
    op.add_column("rooms", Column("place", Text))
    op.add_column("rooms", Column("locked", Boolean, nullable=False, server_default=false()))
    op.add_column("rooms", Column("has_roster", Boolean, nullable=False, server_default=false()))
    op.add_column("rooms", Column("last_member", Integer, nullable=False, server_default="0"))
    op.execute(
        "UPDATE rooms SET place = NULLIF(current, 'screen'), "
        "last_member = (SELECT COALESCE(MAX(number), 0) FROM members WHERE room = code)"
    )

    op.add_column("members", Column("sample", Text, nullable=False, server_default=""))
    op.add_column("members", Column("listed", Text))
    op.add_column("members", Column("joined", Boolean, nullable=False, server_default=true()))
    op.execute("UPDATE members SET sample = secret")  # which their own samples were drawn from

    # SQLite alters a table by dropping it, which would delete the answers that refer to it.
    op.execute("CREATE TABLE old_answers AS SELECT * FROM answers")
    op.drop_table("answers")
    with op.batch_alter_table("activities") as activities:
        activities.alter_column("right_choice", new_column_name="right_value", type_=Double)
        activities.add_column(Column("points", Double, nullable=False, server_default="1"))
        activities.add_column(Column("title", Text))
        activities.add_column(Column("explanation", Text))
        activities.add_column(Column("reveals", Integer, nullable=False, server_default="0"))
        activities.add_column(Column("forgiven", Integer, nullable=False, server_default="0"))
        activities.add_column(Column("bars", Boolean))
    op.execute("UPDATE activities SET reveals = 1 WHERE state = 'revealed'")
    # Version 1 took times that no date can show.
    op.execute("UPDATE activities SET due = 0 WHERE due < 0")
    op.execute(f"UPDATE activities SET due = {YEAR_9999} WHERE due > {YEAR_9999}")

    _create_for_each_student(
        "answers",
        Column("round", Integer, primary_key=True, autoincrement=False),
        Column("reveals", Integer, primary_key=True, autoincrement=False),
        Column("attempt", Integer, primary_key=True, autoincrement=False),
        Column("sequence", BigInteger, nullable=False),
        Column("entry", Text, nullable=False),
    )
    op.execute(
        "INSERT INTO answers SELECT room, activity, member, round, 0, 1, sequence, entry "
        "FROM old_answers"
    )
    op.drop_table("old_answers")
    _create_for_each_student(
        "rulings",
        Column("mark", Double),
        Column("excused", Boolean, nullable=False),
        Column("due", Double),
        Column("forgiven", Integer, nullable=False),
    )
