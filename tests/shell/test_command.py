import json
import subprocess
import sys
from pathlib import Path

import pytest

from app.shell import main

LINE = "x,y\n0.1,0\n0.3,0.4\nNA,1\n0.5,0.8\n"
THREE = "u,v,kind\n0,0.6,A\n0.8,0.6,A\n-0.5,-0.3,B\n-0.9,0.4,B\n0.5,-0.3,C\n0.1,-0.9,C\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def writer(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return writer


def saved(data, **fields):
    return json.dumps({"format": "linear-lab-workspace", "version": 1, "data": data, **fields})


def test_the_installed_command_trains_on_standard_input():
    command = [sys.executable, "-m", "app", "train", "-", "--model", "linear-regression", "--json"]
    done = subprocess.run(command, input=LINE, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)[0]["hypothesis"]["weights"] == pytest.approx([-0.2, 2])


def test_the_table_shows_errors_weights_and_skipped_rows(write, capsys):
    assert main([write("line.csv", LINE), "--model", "linear-regression"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == ["file", "model", "N", "error", "E_in", "E_out", "steps", "stopped"]
    assert lines[1][:4] == ["line.csv", "linear-regression", "3", "squared"]
    assert ["w", "-0.2", "2"] in lines
    assert " ".join(lines[-1]) == "skipped line 4: a value is missing (column x: 'NA')"


def test_it_gives_what_rest_gives(write, train, client):
    options = "--model ovo --base pocket --max-steps 7 --seed 3 --degree 2 --no-mixed --scale"
    (entry,) = train(write("three.csv", THREE), *options.split())
    table = client.post("/api/v1/datasets/import", content=THREE).json()
    body = {
        "X": table["X"],
        "y": table["y"],
        "seed": 3,
        "transform": {"degree": 2, "mixed": False, "scale": True},
    }
    base = {"model": "pocket", "max_steps": 7}
    answer = client.post("/api/v1/train/ovo", json={**body, "base": base}).json()
    assert (entry["hypothesis"], entry["e_in"]) == (answer["hypothesis"], answer["e_in"])


def test_two_classes_or_one_against_the_rest(write, train):
    file = write("three.csv", THREE)
    (two,) = train(file, "--model", "pla", "--classes", "C,A")
    assert (two["n"], two["hypothesis"]["classes"]) == (4, ["C", "A"])
    (rest,) = train(file, "--model", "pla", "--positive", "B")
    assert (rest["n"], rest["e_in"]["zero_one"]) == (6, 0)
    assert rest["hypothesis"]["weights"][1] < 0
    assert (
        train(file, "--model", "pla", "--positive", "D", status=1)[0]["error"]["type"]
        == "unknown_class"
    )


@pytest.mark.parametrize("test", ["y,x\n3,1\n", "1,3\n"])
def test_a_test_file_is_matched_by_name_or_else_by_position(write, train, test):
    files = [write("line.csv", LINE), "--test", write("test.csv", test)]
    (entry,) = train(*files, "--model", "linear-regression")
    assert (entry["n_test"], entry["e_out"]["squared"]) == (1, pytest.approx(1.2**2))


def test_one_bad_file_does_not_stop_the_rest(write, train):
    data = {"X": [[0.5, 0.5], [-0.5, -0.5]], "y": [1, 0]}
    files = {
        "empty_file": write("empty.csv", ""),
        "unreadable_file": "absent.csv",
        "damaged_workspace": write("cut.json", saved(data)[:-3]),
        "no_points": write("blank.json", saved({})),
        "one_class": write("one.json", saved({**data, "y": [1, 1]})),
        "greater_than": write("eta.json", saved(data, learner={"model": "pla", "eta": -1})),
    }
    good = write("good.json", saved(data, learner={"model": "pla"}, weights=[1, 2, 3]))
    *bad, last = train(*files.values(), good, "--model", "logistic", status=1)
    assert {entry["error"]["type"]: entry["file"] for entry in bad} == files
    assert (last["model"], last["hypothesis"]["weights"]) == ("pla", [0, 1, 1])
    assert last["notes"][-1]["params"] == {"weights": [1, 2, 3]}


def test_only_a_table_needs_a_model(write, train):
    workspace = write(
        "w.json", saved({"task": "regression", "inputs": 1, "X": [[0], [1]], "y": [1, 3]})
    )
    first, second = train(workspace, write("line.csv", LINE), status=1)
    assert first["hypothesis"]["weights"] == pytest.approx([1, 2])
    assert second["error"]["type"] == "no_model"


def test_a_label_cannot_steer_the_terminal(write, capsys):
    data = {"X": [[1, 1], [-1, -1]], "y": [1, 0], "labels": ["\x1b[2J", "猫\nforged"]}
    main([write("w.json", saved(data))])
    assert "猫\\nforged vs \\x1b[2J" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--model pla --optimizer sgd", "--optimizer: pla has no such option"),
        ("--model ovo --base pla --weight-decay 1", "--weight-decay: pla has no such option"),
        ("--model ova --max-steps=-1", "--max-steps"),
        ("--model pla --degree 99", "--degree"),
        ("--model pla --init 1,,2", "such as 0,1,1"),
        ("--decimal x", "--decimal"),
    ],
)
def test_a_wrong_option_is_said_once(capsys, options, named):
    with pytest.raises(SystemExit, match="2"):
        main(["a.csv", "b.csv", *options.split()])
    assert named in capsys.readouterr().err.splitlines()[-1]


def test_a_folder_stands_for_its_files(write, train, tmp_path):
    (tmp_path / "ann").mkdir()
    names = [write("ann/1.csv", LINE), write("bob.csv", LINE)]
    write(".DS_Store", "")
    entries = train(".", "--model", "linear-regression")
    assert [Path(entry["file"]) for entry in entries] == [Path(name) for name in names]


def test_a_pattern_that_the_shell_left_alone_stands_for_its_files(write, train):
    names = [write(name, LINE) for name in ("a.csv", "b.csv", "c.txt")]
    entries = train("*.csv", "*.dat", "--model", "linear-regression", status=1)
    assert [entry["file"] for entry in entries] == [*names[:2], "*.dat"]
    assert entries[-1]["error"]["type"] == "unreadable_file"


def test_a_stray_word_among_numbered_classes_is_skipped_in_both_files(write, train):
    file = write("signs.dat", "1 1\n2 1\n3 oops\n-1 -1\n")
    (entry,) = train(file, "--test", file, "--model", "pla")
    assert (entry["hypothesis"]["classes"], entry["e_out"]["zero_one"]) == ([-1, 1], 0)
    assert [row["line"] for row in entry["skipped"] + entry["test_skipped"]] == [3, 3]


def test_starting_weights_are_read_as_people_type_them(write, train):
    file = write("two.csv", "1,1\n-1,-1\n")
    (entry,) = train(file, "--model", "pla", "--init=-.5, +2.", "--max-steps", "0")
    assert entry["hypothesis"]["weights"] == [-0.5, 2]
