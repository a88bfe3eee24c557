"""Recorded answers that were wrong, or that are prose. Only what is listed here may differ.

Each entry is a pattern for the route, one for the path of the value in the answer, and the reason.
"""

CORRECTIONS: list[tuple[str, str, str]] = []
