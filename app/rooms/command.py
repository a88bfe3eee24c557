"""`linear-lab rooms`, for whoever runs the server. It may be used while the server runs."""

import argparse
import secrets
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import URL, Connection, delete, func, insert, select, update

from app.rooms.caller import digest
from app.rooms.database import Database
from app.rooms.refusals import Declined, no_room
from app.rooms.tables import activities, members, metadata, rooms
from app.settings import Settings


def _parser() -> argparse.ArgumentParser:
    description = "Look after the rooms in the database that LINEAR_LAB_DATABASE_URL names."
    parser = argparse.ArgumentParser(prog="linear-lab rooms", description=description)
    add = parser.add_subparsers(dest="action", required=True).add_parser
    add("list", help="list the rooms")
    add("link", help="give a teacher a new private link, and end the old").add_argument("code")
    add("delete", help="remove a room and all that it holds").add_argument("code")
    add("backup", help="copy every room to a new SQLite file").add_argument("file", type=Path)
    return parser


def main(arguments: Sequence[str], settings: Settings) -> int:
    parser = _parser()
    asked = parser.parse_args(arguments)
    if asked.action == "backup":
        try:
            asked.file.touch(exist_ok=False)
            asked.file.unlink()
        except OSError as error:
            parser.error(f"cannot make {asked.file}: {error.strerror}. Name another file.")
    try:
        with closing(Database(settings)) as database, database.transaction() as connection:
            if asked.action == "list":
                report = _listing(connection)
            elif asked.action == "backup":
                report = _back_up(connection, asked.file)
            else:
                report = _change(connection, asked.action, asked.code.upper(), settings)
    except Declined as declined:
        is_empty = declined.reason == "missing" and "code" not in asked
        cause = "No room has been made in this database." if is_empty else declined.refusal.msg
        print(f"linear-lab: {cause}", file=sys.stderr)
        return int(not is_empty or asked.action == "backup")
    print(report)
    return 0


def _listing(connection: Connection) -> str:
    counts = (
        select(func.count()).where(members.c.room == rooms.c.code, members.c.joined),
        select(func.count()).where(activities.c.room == rooms.c.code),
    )
    query = select(*rooms.c["code", "expires", "title"], *(n.scalar_subquery() for n in counts))
    query = query.where(rooms.c.expires > time.time()).order_by(rooms.c.expires)
    lines = ["code    members  activities  expires     title"]
    for code, expires, title, joined, planned in connection.execute(query):
        day = datetime.fromtimestamp(expires, UTC).date()
        lines.append(f"{code}  {joined:7}  {planned:10}  {day}  {title}")
    return "\n".join(lines)


def _change(connection: Connection, action: str, code: str, settings: Settings) -> str:
    secret = secrets.token_hex(16)
    # With the old `origin`, the old secret could still learn the room's code from a repeated POST.
    renewal = update(rooms).values(teacher=digest(secret), origin=secrets.token_hex(16))
    query = renewal if action == "link" else delete(rooms)
    if not connection.execute(query.where(rooms.c.code == code)).rowcount:
        raise no_room()
    if action == "delete":
        return f"Room {code} is deleted."
    return f"http://localhost:{settings.port}{settings.root_path}/#/room/{code}/{secret}"


def _back_up(connection: Connection, file: Path) -> str:
    """Either way, the copy is of one moment."""
    file.touch(0o600)
    try:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            url = URL.create("sqlite", database=str(file)).render_as_string()
            with (
                closing(Database(Settings(database_url=SecretStr(url)))) as copy,
                copy.transaction() as target,
            ):
                for table in metadata.sorted_tables:
                    for rows in connection.execute(select(table)).mappings().partitions(1000):
                        target.execute(insert(table), [*map(dict, rows)])
    except BaseException:
        file.unlink()  # Half a backup must not pass for a whole one.
        raise
    return f"The rooms are copied to {file}."
