"""Recorded answers that were wrong, or that are prose. Only what is listed here may differ.

Each entry is a pattern for the route, one for the path of the value in the answer, and the reason.
"""

CORRECTIONS: list[tuple[str, str, str]] = [
    (
        "train/(logistic|multinomial)",
        r"\.notes(: gained (oscillating|partly_separable)"
        r"|\.not_converged(: .*<missing>|\.message))",
        "More steps were advised where η was too large, the inputs unscaled, or no minimum exists.",
    ),
    ("train/", r"\.notes: gained unused_option", "SGD ignored `tolerance` without a word."),
]
