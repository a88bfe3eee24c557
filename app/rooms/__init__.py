"""The live class and its homework: the only place that stores anything."""
