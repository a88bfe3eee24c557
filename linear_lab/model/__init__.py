"""What is learned, and from what: terms, the transform Φ, and hypotheses."""
