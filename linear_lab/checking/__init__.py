"""Holding a student's own weights (`compare`) and functions (`check`) against the course's."""
