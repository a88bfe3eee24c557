"""Reading users' files: bytes → text or sheet → rows → table → points."""
