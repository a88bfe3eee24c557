"""Holding a student's own weights against the course's algorithm, step by step."""
