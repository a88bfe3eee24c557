"""The one path from a request to an answer: points → Φ → learner → errors and picture."""
