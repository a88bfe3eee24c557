"""Reading users' files: bytes → text or sheet → rows → table → points. Start at read.py."""
