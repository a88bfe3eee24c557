"""The schema. Any change to it needs a migration, and a fixture in tests/rooms/fixtures.

Times are seconds since 1970. A secret is stored as its SHA-256.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    true,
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
    Column("place", Text),  # the last activity of the plan that was current
    Column("locked", Boolean, nullable=False, server_default=false()),
    Column("has_roster", Boolean, nullable=False, server_default=false()),
    Column("last_member", Integer, nullable=False, server_default="0"),  # No number is used twice.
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
    Column("sample", Text, nullable=False, server_default=""),  # seeds their own numbers
    Column("listed", Text),  # their name on the roster, perhaps empty; null if they are not on it
    Column("joined", Boolean, nullable=False, server_default=true()),  # or nobody has `secret`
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
    Column("right_value", Double),
    Column("basis", Text, nullable=False),
    Column("shown", Text, nullable=False),
    Column("sealed", Text, nullable=False),
    Column("points", Double, nullable=False, server_default="1"),
    Column("title", Text),
    Column("explanation", Text),
    Column("reveals", Integer, nullable=False, server_default="0"),
    Column("forgiven", Integer, nullable=False, server_default="0"),
    Column("bars", Boolean),
)


def _of_one_student() -> list[Column[Any] | ForeignKeyConstraint]:
    """A row that is about one activity and one member, and goes when either does."""
    return [
        Column("room", Text, primary_key=True),
        Column("activity", Text, primary_key=True),
        Column("member", Integer, primary_key=True, autoincrement=False),
        ForeignKeyConstraint(
            ["room", "activity"], ["activities.room", "activities.id"], ondelete="CASCADE"
        ),
        ForeignKeyConstraint(
            ["room", "member"], ["members.room", "members.number"], ondelete="CASCADE"
        ),
    ]


# No mark is stored. marks.py works them out from these two tables, and explains their columns.
answers = Table(
    "answers",
    metadata,
    *_of_one_student(),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("reveals", Integer, primary_key=True, autoincrement=False),
    Column("attempt", Integer, primary_key=True, autoincrement=False),
    Column("sequence", BigInteger, nullable=False),
    Column("entry", Text, nullable=False),
    Index("answers_by_member", "room", "member"),
)

rulings = Table(
    "rulings",
    metadata,
    *_of_one_student(),
    Column("mark", Double),
    Column("excused", Boolean, nullable=False),
    Column("due", Double),
    Column("forgiven", Integer, nullable=False),
    Index("rulings_by_member", "room", "member"),
)
