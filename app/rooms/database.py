"""Opening the database, bringing its schema up to date, and saying why that failed."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, delete, event, make_url, text
from sqlalchemy.exc import ArgumentError, DatabaseError, DataError, IntegrityError, InterfaceError

from app.rooms.refusals import Declined, database_down, no_room
from app.rooms.tables import metadata, rooms
from app.settings import Settings

SQLITE = {"timeout": 15}
POSTGRESQL = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    # A replica that freezes in the middle of a write must not keep its room locked.
    "options": "-c idle_in_transaction_session_timeout=10s",
}
ADVISORY_LOCK = 0x4C696E4C6162  # any number that other programs are unlikely to use
UNWRITABLE = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_PERM")
NO_FILE = (
    "Rooms need a database file, and this server cannot write one. "
    "Give it a writable folder, or set LINEAR_LAB_DATABASE_URL."
)
SWEEP_SECONDS, LOG_SECONDS = 3600, 60

logger = logging.getLogger("uvicorn.error")


def _set_up_sqlite(connection: Any, _: object) -> None:
    """The journal stays the default one. Before 3.51.3, several writers can corrupt a WAL."""
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def lock_everything(connection: Connection) -> None:
    """Until this transaction ends, any other that asks for the lock waits, in any process."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": ADVISORY_LOCK})


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "app.rooms:migrations")
    lock_everything(connection)
    if MigrationContext.configure(connection).get_current_revision() is None:
        metadata.create_all(connection, checkfirst=False)  # Another program's table is an error.
        command.stamp(config, "head")
    try:
        command.upgrade(config, "head")
    except CommandError:
        message = "The rooms were stored by a newer version of Linear Lab. Upgrade this server."
        raise Declined("unavailable", "rooms_newer", message) from None


class Database:
    """Safe to use from several threads."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.kept: dict[object, Any] = {}  # by `Visit.kept`
        self._engine: Engine | None = None
        self._opening = threading.Lock()
        self._next_sweep = self._next_log = 0.0

    @contextmanager
    def transaction(self, *, may_create: bool = False) -> Iterator[Connection]:
        try:
            engine = self._engine or self._open(may_create)
            self._sweep(engine)
            with engine.begin() as connection:
                yield connection
        except (IntegrityError, DataError):
            raise  # These are bugs of ours.
        except (DatabaseError, InterfaceError, OSError) as error:
            cause = getattr(error, "orig", error)
            self._log(cause)
            is_unwritable = getattr(cause, "sqlite_errorname", "").startswith(UNWRITABLE)
            if not (is_unwritable or isinstance(error, OSError)):
                raise database_down() from None
            raise Declined("unavailable", "rooms_unwritable", NO_FILE) from None

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    def _open(self, may_create: bool) -> Engine:
        with self._opening:
            if self._engine is None:
                engine = self._new_engine(may_create)
                try:
                    with engine.begin() as connection:
                        _migrate(connection)
                finally:
                    engine.dispose()
                self._engine = engine
            return self._engine

    def _new_engine(self, may_create: bool) -> Engine:
        default = user_data_path("linear-lab", appauthor=False) / "rooms.sqlite3"
        try:
            given = self.settings.database_url and self.settings.database_url.get_secret_value()
            url = make_url(given) if given else URL.create("sqlite", database=str(default))
            if url.get_backend_name() == "postgresql":
                options = {key: value for key, value in POSTGRESQL.items() if key not in url.query}
                return create_engine(url, connect_args=options, pool_pre_ping=True)
        except (ArgumentError, ImportError, ValueError):
            raise _unusable_url() from None
        is_sqlite = url.drivername in ("sqlite", "sqlite+pysqlite")
        if not (is_sqlite and url.database) or url.database == ":memory:":
            raise _unusable_url()
        file = Path(url.database)
        if not may_create and not file.exists():
            raise no_room()
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        engine = create_engine(url, connect_args=SQLITE)
        event.listen(engine, "connect", _set_up_sqlite)
        return engine

    def _sweep(self, engine: Engine) -> None:
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + SWEEP_SECONDS
            with engine.begin() as connection:
                remove_expired(connection)

    def _log(self, cause: BaseException) -> None:
        """The driver's first line names the fault, and holds no values of a request."""
        if time.monotonic() >= self._next_log:
            self._next_log = time.monotonic() + LOG_SECONDS
            logger.error("Rooms cannot use their database: %s", str(cause).partition("\n")[0])


def remove_expired(connection: Connection) -> None:
    connection.execute(delete(rooms).where(rooms.c.expires <= time.time()))


def _unusable_url() -> Declined:
    message = "LINEAR_LAB_DATABASE_URL must name a SQLite file or a PostgreSQL database."
    return Declined("unavailable", "rooms_url", message)
