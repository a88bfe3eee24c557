"""Counting what a request costs, and holding it to its limits."""
