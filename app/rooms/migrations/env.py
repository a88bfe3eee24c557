"""Alembic runs this, inside the transaction in which `Database` holds the schema's lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
