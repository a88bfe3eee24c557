"""The course's algorithms as objects with `fit` and `predict`. They never need scikit-learn."""
