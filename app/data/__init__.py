"""Where points come from: generators, and users' files."""
