"""Everything that touches the database. Importing this loads SQLAlchemy and Alembic."""

from app.rooms.database import Database
from app.rooms.reports import Reports
from app.rooms.snapshots import Snapshots
from app.rooms.studying import Studying
from app.rooms.teaching import Teaching
from app.settings import Settings


class Store:
    def __init__(self, settings: Settings) -> None:
        self.database = Database.of(settings)
        self.teaching = Teaching(self.database, settings)
        self.studying = Studying(self.database, settings)
        self.snapshots = Snapshots(self.database, settings)
        self.reports = Reports(self.database)
