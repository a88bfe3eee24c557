"""Exercises with fresh numbers, which name the slip behind a wrong answer.

question = draw("gradient", seed=7)
question.shown()                                   # the numbers, and no solution
question.check({"gradient": ["1/2", "0", "−0.3"]})
"""

from linear_lab.exercises.question import EXERCISES, Question, Verdict, draw, find
from linear_lab.exercises.typed import is_within, read_number

__all__ = ["EXERCISES", "Question", "Verdict", "draw", "find", "is_within", "read_number"]
