"""Recorded answers that were wrong, or that are prose. Only what is listed here may differ.

Each entry is a pattern for the route, one for the path of the value in the answer, and the reason.
"""

CORRECTIONS: list[tuple[str, str, str]] = [
    (
        "train/(logistic|multinomial)",
        r"\.notes\[0\]\.(code: was 'not_converged', is 'oscillating'|params\.steps: .*<missing>"
        r"|message: .*Allow more.* is '(The error is not falling|Training had not settled))",
        "More steps were advised where η was too large, or the inputs unscaled.",
    ),
    (
        "train/multinomial",
        r"\.notes: was \[\{'code': 'not_converged'.* is \[\{'code': 'partly_separable'",
        "More steps were advised where the error has no minimum.",
    ),
]
