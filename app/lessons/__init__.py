"""Guided lessons: their files, and the measurements behind their words. See docs/lessons.md."""
