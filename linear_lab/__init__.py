"""The linear models of Machine Learning Foundations, lectures 9–12, in plain numpy.

Start reading in `linear_lab.course`. Importing this package changes nothing in your process.
"""

from linear_lab import course

__all__ = ["course"]
