"""Work that travels between the page and Python. docs/workspace.md describes the formats."""
