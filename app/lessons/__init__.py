"""Guided lessons: their files and measurements. docs/writing-lessons.md has the format."""
