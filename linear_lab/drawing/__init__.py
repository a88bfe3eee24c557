"""Pictures of any model, for matplotlib and for notebooks. They need the extra `notebook`."""
