"""The first schema. No step leads to it, since a new database is made from `tables.py`."""

revision = "1"
down_revision = None
