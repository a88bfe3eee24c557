"""Public data files, read as they are, give their known answers."""

import pytest

CALTECH = "--model regression-classifier --terms 1,x1,x2,x1^2,x2^2,x1*x2,abs(x1-x2),abs(x1+x2)"
NEWTON = "--model logistic --optimizer newton"


@pytest.fixture
def run(train, reference_data):
    def runner(name, options, test=None):
        second = ["--test", reference_data / test] if test else []
        return train(reference_data / name, *options.split(), *second)[0]

    return runner


@pytest.mark.parametrize(
    ("decay", "wrong", "e_out"), [(0, 1, 0.084), (0.1, 1, 0.056), (1000, 13, 0.436)]
)
def test_caltech(run, decay, wrong, e_out):
    entry = run("in.dta", f"{CALTECH} --weight-decay {decay}", test="out.dta")
    assert (entry["e_in"]["zero_one"], entry["e_out"]["zero_one"]) == pytest.approx(
        (wrong / 35, e_out)
    )


@pytest.mark.parametrize(
    ("name", "options", "rows", "weights"),
    [
        ("ex2data1.txt", NEWTON, 100, [-25.1613, 0.206232, 0.201472]),
        (
            "iris.csv",
            f"{NEWTON} --inputs petal_length,petal_width --classes versicolor,virginica",
            100,
            [-45.2723, 5.75453, 10.4467],
        ),
        (
            "penguins.csv",
            "--model linear-regression --inputs flipper_length_mm --target body_mass_g",
            342,
            [-5780.831, 49.68557],
        ),
        (
            "fourclass_scale.txt",
            "--model regression-classifier",
            862,
            [-0.296954, 0.946673, -0.289794],
        ),
        (
            "Temp_Tunisie.csv",
            "--model linear-regression --inputs Janv --target Juil",
            16,
            [29.58892, -0.198883],
        ),
        (
            "Pontius.dat",
            "--model linear-regression --degree 2 --skip 59",
            40,
            [0.673565789473684e-3, 0.732059160401003e-6, -0.316081871345029e-14],
        ),
    ],
)
def test_weights(run, name, options, rows, weights):
    entry = run(name, options)
    assert (entry["n"], entry["hypothesis"]["weights"]) == (
        rows,
        pytest.approx(weights, rel=5e-6, abs=0),
    )


def test_descent_on_exam_scores_needs_scaling_only_at_a_chosen_rate(run):
    for scale in ("--scale", ""):
        entry = run("ex2data1.txt", f"--model logistic {scale} --max-steps 20000")
        assert entry["e_in"]["cross_entropy"] == pytest.approx(0.203498, abs=1e-6)
    notes = run("ex2data1.txt", "--model logistic --eta 1")["notes"]
    assert "unscaled_inputs" in [note["code"] for note in notes]


def test_penguin_species(run):
    columns = "--inputs bill_length_mm,flipper_length_mm --target species"
    entry = run("penguins.csv", f"--model multinomial --optimizer newton {columns}")
    assert entry["e_in"]["cross_entropy"] == pytest.approx(0.114223, abs=1e-6)
    assert [row["line"] for row in entry["skipped"]] == [5, 273]


def test_ripley(run):
    entry = run("synth.tr", NEWTON, test="synth.te")
    assert (entry["e_in"]["zero_one"], entry["e_out"]["zero_one"]) == pytest.approx((0.136, 0.114))
