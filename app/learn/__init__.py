"""The course's mathematics: arrays in, frozen dataclasses out.

Conventions, stated once:

- `Z` is N × terms, C-contiguous float64, with rows z = Φ(x). A score is s = w·z.
- A binary learner takes `y` as ±1 floats. sign(0) = −1, and a mistake is sign(s) ≠ y.
- Every error is a mean. Weight decay λ adds (λ/N) w·w, with w₀ included.
- `work` is counted from sizes, in seconds of a reference core (see `cost`).
"""
