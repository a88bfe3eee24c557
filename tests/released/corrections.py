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
    (
        "train/",
        r"\.notes\.not_converged(: .*<missing>|\.message)",
        "A run at its minimum was called unsettled, and PLA was told in vain to change η.",
    ),
    (
        "train/(logistic|multinomial|ov[ao])",
        r"\.notes(: gained separable|\.separable_subproblems)",
        "Points counted as separable only if the run had already separated them.",
    ),
    (
        "experiments/",
        r"\.work: ",
        "It is an estimate, by which a client sizes its batches, and no result.",
    ),
    (
        "train/ov[ao]",
        r"\.notes\.not_separable\.message",
        "What held for one two-class problem was said of all the points.",
    ),
    ("train/", r"\.notes: gained unused_option", "SGD ignored `tolerance` without a word."),
    (
        "datasets$",
        r"\[(0|3|14)\]\.(description|params_schema\.weights\.(description|anyOf\[0\]\.m..Items))",
        "`line`, `plane` and `collinear` take d + 1 weights, which are three unless `d` is given.",
    ),
    (
        "lessons/catalog",
        r"\.lessons\[(1|2|3|4|5|7|8|1[0-5]|17|19|21)\]\.steps\[\d\]\.(say|try_next)",
        "Prose that a student's change made false, and formulas with English words in Chinese.",
    ),
    (
        "lessons/catalog",
        r"\.lessons\[9\]\.steps\[3\]\.try_next",
        "It asked for a × while a click would add a ○.",
    ),
    (
        "lessons$",
        r"\[[48]\]\.requests: ",
        "Two claims went unchecked: that w_LIN is short, and that a line separates the points.",
    ),
    (
        "lessons/measure",
        r"\.values\.kept: was 0\.13, is '<missing>'",
        "Pocket's step 2 quoted another run than the one on screen, whose E_in is `error`.",
    ),
    (
        "lessons/measure",
        r"\.values\.steps: was 1000\.0, is 490\.0",
        "The chart of PLA's 1,000 steps left out the best one, which the words quote.",
    ),
    *(
        (route, path, "Lesson 1 opens on a line and its squared residuals, where it had a plane.")
        for route, path in (
            ("lessons$", r"\[0\]\.(question|choices|requests)"),
            ("lessons/catalog", r"\.lessons\[0\]\.(question|choices|show_model|steps)"),
            ("lessons/measure", r"\.values\.((fit|truth)_(in|out): was 0\.0|n: was 30\.0, is 10)"),
        )
    ),
    (
        "lessons/catalog",
        r"\.lessons\[18\]\.steps: ",
        "Lesson 19 has one more step at its end, which counts the terms.",
    ),
]
