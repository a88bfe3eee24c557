"""What a student can fetch, and what they cannot do."""

import json
import re
from types import SimpleNamespace

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from app.api.bodies import RawBody
from app.api.routes import room_reports, rooms
from tests.rest import problem
from tests.rooms.people import CIRCLE, COMPUTED, LINE, POLL, TYPED, Person, new_room, ok

# Each sealed number is like no other, so that a search of the bytes finds it.
TEST = {"X": [[0.717171, 0.1], [-0.5, -0.727272]], "y": [1, 0]}
WORKSPACE = {
    "version": 1,
    "data": {
        "X": [[0.5, 0.5], [-0.5, -0.5], [0.737373, 0.2]],
        "y": [1, 0, 1],
        "test": TEST,
        "heldOut": [2],
        "preset": {"name": "line", "n": 3, "noise": 0, "seed": 747474, "params": {}},
        "generated": {"test": TEST, "target": {"boundary": [[[0.757575, 0]]]}},
    },
    "evaluation": "holdout",
    "views": {"training": {"pins": [0.767676]}},
    "shelf": {"curve": {"data": {"task": "regression", "inputs": 1, "X": [[0.777777]], "y": [1]}}},
}
GIVEN = {
    "kind": "challenge",
    "question": "Go.",
    "X": [[0.5, 0.5], [-0.5, -0.5]],
    "y": [1, 0],
    "test": TEST,
}
DRAWN = CIRCLE | {
    "dataset": {"name": "line", "seed": 747474, "params": {"weights": [0.787878, 1, 2]}}
}
SEALED = [f"7{digit}" * 3 for digit in range(1, 9)]
SEALED_FIELDS = ['"right"', '"test"', '"target"', '"dataset"', '"seed"', '"mark"', '"e_out":{']
OTHERS = ["Student 2", "ID-2", "0.989898", "Next week"]
SECRETS = [*SEALED, *SEALED_FIELDS, *OTHERS]
STUDENTS_OWN = {
    "GET rooms/{code}",
    "PUT rooms/{code}/me",
    "GET rooms/{code}/activities/{id}/points.csv",
    "PUT rooms/{code}/activities/{id}/answer",
}
ROUTES = [
    SimpleNamespace(
        method=method,
        path=route.path,
        route=route.path.removeprefix("/api/v1/"),
        body=any(isinstance(each.call, RawBody) for each in route.dependant.dependencies),
    )
    for route in (*rooms.router.routes, *room_reports.router.routes)
    for method in route.methods
]


def path_of(each, id):
    return each.route.removeprefix("rooms/{code}").format(id=id, member=2).strip("/")


def everything_fetched(student, ids):
    replies = [
        student.send("GET", path_of(each, id))
        for each in ROUTES
        if each.method == "GET"
        for id in ids
    ]
    return "".join(reply.text + str(reply.headers.items()) for reply in replies)


def found(texts, fetched):
    """A number counts only if it is whole, since a random point can have the same six digits."""
    numbers = set(re.findall(r"\d+", fetched))
    return [text for text in texts if text in (numbers if text.isdigit() else fetched)]


def test_nothing_sealed_and_nothing_of_another_student_can_be_fetched(teacher):
    student, other = (
        teacher.student(name="Student 1"),
        teacher.student(name="Student 2", student_id="ID-2"),
    )
    activities = {
        "poll": POLL | {"workspace": WORKSPACE},
        "screen": {"kind": "setup", "workspace": WORKSPACE},
        "given": GIVEN,
        "drawn": DRAWN,
        "own": DRAWN | {"own_sample": True},
    }
    ok(teacher.put("draft", POLL, question="Next week"))
    for id, activity in activities.items():
        teacher.open(id, activity)
    by_hand = {"kind": "sign", "terms": ["x1"], "weights": [0.989898]}
    replies = [student.answer("poll", choice=1), student.send("PUT", "me", {"student_id": "ID-2"})]
    for id in ("given", "drawn", "own"):
        ok(other.answer(id, hypothesis=by_hand))
        replies.append(student.answer(id, LINE))
    assert [reply.status_code for reply in replies] == [200, 409, 200, 200, 200]

    ids = [*activities, "draft"]
    for state in ("open", "closed"):
        for id in activities:
            ok(teacher.put(id, state=state))
        fetched = everything_fetched(student, ids) + "".join(reply.text for reply in replies)
        assert "Student 1" in fetched
        assert found(SECRETS, fetched) == []
    assert student.activity("poll")["workspace"]["data"]["y"] == [1, 0]
    # The same search finds them all in what the teacher can fetch.
    teachers = everything_fetched(teacher, ids)
    assert found(SECRETS, teachers) == SECRETS

    for id in activities:
        ok(teacher.put(id, state="revealed"))
    fetched = everything_fetched(student, ids)
    assert [text for text in (*OTHERS, '"member"') if text in fetched] == ["0.989898"]
    assert [set(entry) for entry in student.results("given")["entries"]] == [
        {"hypothesis", "terms", "e_in", "e_out"}
    ] * 2


@pytest.mark.parametrize("row", [TEST["X"][0], [0.737373, 0.2]], ids=["test point", "held out"])
def test_a_revealed_poll_keeps_back_a_challenges_test_points(teacher, row):
    student = teacher.student()
    teacher.open("drawn", CIRCLE)
    teacher.open("poll", POLL, workspace=WORKSPACE, state="revealed")
    assert student.results("poll")["workspace"] == WORKSPACE
    teacher.open("given", GIVEN, test={"X": [row], "y": [1]})
    for viewer in (student, teacher):  # The teacher's is on the projector.
        assert set(viewer.results("poll")) >= {"counts", "right"}
        assert str(row[0]) not in str(viewer.results("poll"))


def test_a_number_asks_before_it_shows_a_challenges_test_points(teacher):
    number = GIVEN | {"kind": "number", "tolerance": 0, "state": "open", **LINE}
    ok(teacher.put("c", GIVEN))
    assert teacher.carefully("PUT", "activities/in", number | {"ask": "e_in.zero_one"}) is None
    ok(teacher.put("out", number, ask="e_out.zero_one", state="draft"))
    asked = teacher.carefully("PUT", "activities/out", {"state": "open"})
    assert asked["reasons"] == ["shows_test"]
    assert found(["717171"], everything_fetched(teacher.student(), ["in", "out"])) == []


def test_the_seed_that_the_teacher_wrote_does_not_give_the_points(teacher):
    teacher.open("c", DRAWN)
    public = ok(teacher.http.post("api/v1/datasets/generate", json=DRAWN["dataset"]))
    assert not {*map(tuple, public["X"])} & {*map(tuple, teacher.student().activity("c")["X"])}


def test_a_term_that_is_undefined_at_a_test_point_is_not_refused(teacher):
    """Or a student could find each test point by bisection."""
    teacher.open("c", GIVEN)
    student, terms = teacher.student(), ["1", "sqrt(0.6-x1)"]
    ok(student.answer("c", LINE, transform={"terms": terms}))
    ok(student.answer("c", hypothesis={"kind": "sign", "terms": terms, "weights": [1, -1]}))
    assert teacher.results("c")["entries"][0]["e_out"] == {"zero_one": 0.5}


def test_a_student_cannot_act_as_the_teacher(teacher):
    student, stranger = (
        teacher.student(),
        Person(teacher.http, teacher.code, new_room(teacher.http).secret),
    )
    teacher.student(student_id="ID-2")
    teacher.open("p", POLL)
    before = teacher.snapshot()
    theirs = [
        each
        for each in ROUTES
        if f"{each.method} {each.route}" not in {*STUDENTS_OWN, "POST rooms"}
    ]
    assert len(theirs) == 17
    for each in theirs:
        for person in (student, stranger):
            for body in ({"state": "revealed"}, {"free": "ID-2"}):
                problem(person.send(each.method, path_of(each, "p"), body), 403)
        for header in ("", "Bearer short", f"Basic {teacher.secret}"):
            problem(
                teacher.send(each.method, path_of(each, "p"), headers={"authorization": header}),
                401,
            )
    problem(teacher.answer("p", choice=0), 403)
    assert teacher.snapshot() == before


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1", 'a;"=1'])
def test_names_and_ids_stay_text_in_the_csv(http, text):
    teacher = new_room(http, text)
    teacher.student(name=text, student_id=text)
    teacher.student(name='学生, "一"', student_id="007")
    assert teacher.send("GET", "grades.csv").content.startswith(b"\xef\xbb\xbfStudent,ID,")
    rows = teacher.grades()
    assert ['学生, "一"', "", "007", "007", "", "0"] in rows
    assert text in [row[0].replace("'", "") for row in rows]
    cells = [part.strip(' "') for row in rows for cell in row for part in cell.split(";")]
    assert not any(cell.startswith(tuple("=+-@＝")) for cell in cells)


@pytest.mark.parametrize(
    "each", [each for each in ROUTES if each.body], ids=lambda each: each.route
)
def test_no_generated_body_breaks_a_room(teacher, each):
    operation = schemathesis.openapi.from_dict(ok(teacher.http.get("openapi.json")))[each.path][
        each.method
    ]
    teacher.open("c", CIRCLE)
    is_students = f"{each.method} {each.route}" in STUDENTS_OWN
    person = (
        teacher.student()
        if is_students
        else teacher
        if "code" in each.route
        else Person(teacher.http)
    )

    @settings(max_examples=10, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(operation.as_strategy(), st.sampled_from([{}, POLL, CIRCLE, GIVEN]))
    def check(case, base):
        path = path_of(each, "c") if "code" in each.route else ""
        for body in (case.body, base | case.body if isinstance(case.body, dict) else base):
            assert person.send(each.method, path, body).status_code < 500

    check()


@pytest.mark.parametrize("is_homework", [False, True])
def test_no_route_gives_a_value_a_solution_a_seed_or_anothers_numbers_early(http, is_homework):
    teacher = new_room(http, self_paced=is_homework)
    student, other = teacher.student(student_id="ID-1"), teacher.student(student_id="ID-2")
    activities = {
        "e": {"kind": "exercise", "exercise": "gradient"},
        "typed": TYPED | {"right": 0.717171, "workspace": WORKSPACE},
        "common": COMPUTED | {"own_sample": False},
        "own": COMPUTED,
    }
    replies = ""
    for id, activity in activities.items():
        teacher.open(id, activity, explanation="Because.")
        answer = {"answer": {"gradient": [9, 9, 9]}} if id == "e" else {"value": "9"}
        replies += student.answer(id, answer).text
        ok(other.answer(id, answer))
    entries = [*teacher.results("e")["entries"], *teacher.results("own")["entries"]]
    own_values = [
        entries[0]["solution"],
        entries[2]["expected"],
        teacher.activity("common")["right"],
    ]
    withheld = [json.dumps(each, separators=(",", ":")) for each in own_values]
    withheld += ["717171", "Because.", '"solution"', '"expected"', '"working"']
    theirs = [entries[1]["given"], entries[3]["expected"], other.activity("own")["X"][0][0]]
    never = [*(json.dumps(each, separators=(",", ":")) for each in theirs), '"seed"', "ID-2"]

    for state in ("open", "closed"):
        for id in activities:
            ok(teacher.put(id, state=state))
        fetched = everything_fetched(student, activities) + replies
        assert found([*withheld, *never, *SEALED, '"dataset"', '"right":true'], fetched) == []
        assert ('"right"' in fetched, '"mark"' in fetched) == (is_homework, is_homework)
    stranger = everything_fetched(Person(http, teacher.code), ["e", "own"])
    assert ('"given"' in stranger, "x1,y" in stranger) == (False, False)

    for id in activities:
        ok(teacher.put(id, state="revealed"))
    fetched = everything_fetched(student, activities)
    assert found([*withheld, *never[:3], "ID-2"], fetched) == withheld
    assert found(never[:3], everything_fetched(other, activities)) == never[:3]


def test_a_planned_setup_is_whole_only_for_the_teacher(teacher):
    student = teacher.student()
    for id in ("planned", "screen"):
        teacher.open(id, {"kind": "setup", "workspace": WORKSPACE}, state="revealed")
    assert found(SEALED, everything_fetched(student, ["planned", "screen"])) == []
    assert ok(teacher.send("GET", "activities/planned"))["workspace"] == WORKSPACE
    assert found(SEALED, everything_fetched(teacher, ["planned"])) != []
    assert found(SEALED, teacher.send("GET", "activities/screen").text) == []


@pytest.mark.parametrize("slots", [(0, 1), (0, 2), (3, 5), (1, 2, 4)])
@pytest.mark.parametrize("share", [0.25, 0.9])
def test_students_get_the_rows_that_were_trained_on_whatever_their_marks(teacher, slots, share):
    points = {"X": [[n / 12, 0] for n in range(12)], "y": [*slots] * (12 // len(slots))}
    trained = ok(teacher.http.post("/api/v1/train/ova", json=points | {"holdout": share}))
    workspace = {"version": 1, "data": points, "evaluation": "holdout", "holdout": share}
    teacher.open("poll", POLL | {"workspace": workspace})
    shown = teacher.student().activity("poll")["workspace"]["data"]["X"]
    assert shown == [x for row, x in enumerate(points["X"]) if row not in trained["held_out"]]
