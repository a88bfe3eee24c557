"""Ways back in, rosters, a closed door, the limits, and the gradebooks' files."""

import re

import pytest

from app.rooms.command import main
from app.settings import Settings
from tests.rooms.people import CIRCLE, POLL, QUADRATIC, Person, new_room, ok, refusal

ROSTER = [{"student_id": "B01", "name": "Student, One"}, {"student_id": "007"}]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12),Current Score
    Points Possible,,,,,10,(read only)
"Student, One",4411,B01,one,A,,
学生二,4412,007,two,A,3,30
Visitor,4413,,three,A,,
"Student, Test",4499,,0f3a9c,A,,
"""
MOODLE = """"First name","Last name","ID number",Institution,Department,"Email address"
Student,One,B01,,,one@example.org
"""
MOODLE_IN_CHINESE = """名字,姓氏,編號,機構,科系,電子郵件信箱,課程總分,上次從此課程下載
一,學生,B1001,,,one@example.org,85.50,1767200000
二,學生,B1002,,,two@example.org,90.25,1767200000
"""


def give_link(teacher, member):
    student = Person(teacher.http, teacher.code)
    ok(teacher.send("PUT", f"members/{member}", {"secret": student.secret}))
    return student


def test_a_new_link_has_all_the_work_and_the_same_samples(teacher):
    teacher.open("c", CIRCLE, own_sample=True)
    teacher.open("e", {"kind": "exercise", "exercise": "gradient"})
    lost, other = teacher.student(student_id="b01"), teacher.student()
    ok(lost.answer("c", QUADRATIC))
    before, known = lost.snapshot(), {"if-none-match": lost.send("GET").headers["etag"]}
    found = give_link(teacher, 1)
    assert found.snapshot() == before
    assert ok(found.answer("c", QUADRATIC))["e_in"] == before["activities"][0]["answer"]["e_in"]
    assert "me" not in ok(lost.send("GET", headers=known))
    ok(lost.send("PUT", "me", {}))
    assert lost.activity("e")["given"] != found.activity("e")["given"]
    assert lost.activity("c")["X"] != found.activity("c")["X"]
    for holder in (other, teacher):
        refusal(teacher.send("PUT", "members/1", {"secret": holder.secret}), 409, "secret_taken")


def test_the_teacher_corrects_and_removes_a_member(teacher):
    teacher.open("p", POLL)
    mistyped, removed = teacher.student(student_id="b10"), teacher.student(student_id="b01")
    for student in (mistyped, removed):
        ok(student.answer("p", choice=1))
    correction = ("PUT", "members/1", {"student_id": "b01", "name": "Student 1"})
    refusal(teacher.send(*correction), 409, "student_id_taken")
    ok(teacher.send("DELETE", "members/2"))
    teacher.student(name="Newcomer")
    ok(teacher.send("DELETE", "members/2"))  # A late repeat removes nobody else.
    ok(teacher.send(*correction))
    assert [[row[0], row[2], row[5]] for row in teacher.grades()[1:]] == [
        ["Student 1", "b01", "1"], ["Newcomer", "", ""],
    ]  # fmt: skip
    assert ("me" in removed.snapshot(), teacher.results("p")["counts"]) == (False, [0, 1, 0])


def test_only_the_rosters_ids_can_join(teacher):
    def ids(where):
        return [each["student_id"] for each in teacher.snapshot()[where]]

    teacher.open("p", POLL)
    early, stranger = teacher.student(student_id="zz"), Person(teacher.http, teacher.code)
    ok(teacher.send("PUT", body={"roster": ROSTER}))
    assert (ids("members"), ids("absent")) == (["zz"], ["B01", "007"])
    assert stranger.snapshot()["activities"] == []
    refusal(stranger.send("PUT", "me", {"student_id": "b02"}), 409, "not_on_roster")
    refusal(stranger.send("PUT", "me", {}), 409, "student_id_needed")
    refusal(stranger.answer("p", choice=1), 409, "student_id_needed")
    refusal(early.answer("p", choice=1), 409, "not_on_roster")

    ok(teacher.rule("p", teacher.snapshot()["absent"][1]["member"], excused=True))
    student = teacher.student(student_id="ｂ01")
    assert student.snapshot()["me"] == {"name": None, "student_id": "B01"}
    ok(student.send("PUT", "me", {"student_id": "007"}))
    assert (ids("absent"), student.activity("p")["reason"]) == (["B01"], "excused")
    ok(give_link(teacher, teacher.snapshot()["absent"][0]["member"]).answer("p", choice=1))
    ok(teacher.send("PUT", body={"roster": ROSTER}))
    assert (ids("members"), ids("absent")) == (["zz", "007", "B01"], [])
    ok(teacher.send("DELETE", f"members/{teacher.snapshot()['members'][1]['member']}"))
    assert ids("absent") == ["007"]
    ok(teacher.send("PUT", body={"roster": None}))
    ok(stranger.answer("p", choice=1))
    assert (ids("members"), ids("absent")) == (["zz", "B01", None], [])


@pytest.mark.parametrize(
    ("file", "query", "read"),
    [
        (CANVAS, {}, [("B01", "Student, One"), ("007", "学生二"), "Visitor"]),
        (CANVAS, {"column": "SIS Login ID"},
         [("one", "Student, One"), ("two", "学生二"), ("three", "Visitor")]),
        (MOODLE, {}, [("B01", "Student One")]),
        (MOODLE.replace("B01", ""), {}, [("one@example.org", "Student One")]),
        (MOODLE_IN_CHINESE, {}, [("B1001", "一 學生"), ("B1002", "二 學生")]),
        (MOODLE_IN_CHINESE.rpartition("二,")[0], {}, [("B1001", "一 學生")]),
        (re.sub(r"B\d+", "", MOODLE_IN_CHINESE), {},
         [("one@example.org", "一 學生"), ("two@example.org", "二 學生")]),
        (CANVAS.replace("Student,ID", "学生,ID"), {},
         [("B01", "Student, One"), ("007", "学生二"), "Visitor"]),
        ("Name,NetID\nOne,so\nTwo,st\n", {}, [("so", "One"), ("st", "Two")]),
        ("Matrikel,Person,Ort\n4711,One,A\n4712,Two,B\n", {}, [("4711", "One"), ("4712", "Two")]),
        ("one,One\nb09901002,Two\n", {}, [("one", "One"), ("b09901002", "Two")]),
        ("one,One\nb2,Two\n", {}, [("one", "One"), ("b2", "Two")]),
        ("B1,One,2026\nB2,Two,2026\n", {}, [("B1", "One 2026"), ("B2", "Two 2026")]),
        ("007\nB01\n", {}, [("007", ""), ("B01", "")]),
        ("007 Student One\nB01\n", {}, [("007", "Student One"), ("B01", "")]),
        ("007 Student, One\nB01 A, B\n", {}, [("007", "Student One"), ("B01", "A B")]),
        ("A Long Name 007\nStudent B01\n", {}, [("007", "A Long Name"), ("B01", "Student")]),
        ("1,One,B001\n2,Two,B002\n", {}, [("B001", "1 One"), ("B002", "2 Two")]),
        ("one Student One\ntwo\n", {}, [("one", "Student One"), ("two", "")]),
        ("Student One one@example.org\n", {}, [("one@example.org", "Student One")]),
        ("007, B01, B02", {}, [("007", ""), ("B01", ""), ("B02", "")]),
        ("学生一\t007\n学生二\t008\n", {}, [("007", "学生一"), ("008", "学生二")]),
    ],
)  # fmt: skip
def test_a_roster_is_read_from_an_export_or_a_list(teacher, file, query, read):
    found = ok(teacher.send("POST", "roster", content=file.encode("utf-8-sig"), params=query))
    assert [(each["student_id"], each["name"]) for each in found["roster"]] + found[
        "without_id"
    ] == read
    ok(teacher.send("PUT", body={"roster": found["roster"]}))


def test_a_locked_room_takes_nobody_new(teacher):
    teacher.open("p", POLL)
    teacher.open("shown", POLL, state="revealed")
    inside, outside = teacher.student(), Person(teacher.http, teacher.code)
    ok(teacher.send("PUT", body={"locked": True}))
    ok(inside.answer("p", choice=1))
    refusal(outside.send("PUT", "me", {}), 409, "room_locked")
    refusal(outside.answer("p", choice=1), 409, "room_locked")
    refusal(outside.send("GET", "activities/shown/results"), 403, "not_revealed")
    assert outside.snapshot()["activities"] == []
    ok(teacher.send("PUT", body={"locked": False}))
    ok(outside.answer("p", choice=1))


def test_empty_joins_and_unused_rooms_do_not_use_up_the_limits(serve, new_database):
    http = serve(database_url=new_database(), max_rooms=3, max_members=3)
    teacher, prepared = new_room(http), new_room(http)
    teacher.open("p", POLL)
    ok(prepared.put("draft", POLL))
    voter, _ = teacher.student(), teacher.student(student_id="b01")
    ok(voter.answer("p", choice=1))
    for _ in range(4):
        teacher.student()
        unused = new_room(http)
    teacher.student(student_id="b02")
    assert [each["student_id"] for each in teacher.snapshot()["members"]] == [None, "b01", "b02"]
    assert teacher.marks("p")[0] == 1
    refusal(Person(http, teacher.code).send("PUT", "me", {}), 409, "room_full")
    new_room(http).student()
    refusal(unused.send("GET"), 404, "room_unknown")
    refusal(Person(http).send("POST", body={"title": "T"}), 409, "too_many_rooms")
    assert prepared.activity("draft")


def test_canvas_and_moodle_get_files_that_they_take_as_they_are(http):
    teacher = new_room(http, "HW 1")
    teacher.open("total", POLL, question="Your Final Grade\nis", points=2.5)
    teacher.open("again", POLL, title="Your Final Grade is", state="closed")
    teacher.open("third", POLL, question="See (12)")
    teacher.open("l", {"kind": "lesson", "lesson": "sgd"})
    teacher.open("ungraded", POLL, points=0)
    for me in (
        {"student_id": "b01"},
        {"name": "Student, One"},
        {"student_id": "x", "name": "Student, One"},
    ):
        ok(teacher.student(**me).answer("total", choice=1))
    ok(teacher.rule("third", 1, excused=True))
    assert len(set(teacher.grades()[0])) == 11
    # Canvas would match a row whose id it does not know by its name.
    names = [row[0] for row in teacher.grades(**{"for": "canvas"})[2:]]
    assert names == ["(b01)", "Student, One (x)"]

    ok(teacher.send("PUT", body={"roster": ROSTER}))
    grade = "HW 1: Your Final grade is"
    assert teacher.grades(**{"for": "canvas", "lang": "zh-Hant"}) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section",
         grade, f"{grade} #2", "HW 1: See [12]", "HW 1: 隨機梯度下降"],
        ["Points Possible", "", "", "", "", "2.5", "1", "1", "1"],
        ["", "", "007", "007", "", "", "0", "", ""],
        ["Student, One", "", "B01", "B01", "", "2.5", "0", "EX", ""],
    ]  # fmt: skip
    header, *rows = teacher.grades(**{"for": "moodle"})
    assert (header[0], header[4]) == ("ID number", "HW 1: See (12)")
    assert rows == [["007", "", "-", "0", "-", "-"], ["B01", "Student, One", "2.5", "0", "-", "-"]]


def test_whoever_runs_the_server_lists_links_backs_up_and_deletes(
    serve, new_database, tmp_path, capsys
):
    def run(*arguments):
        status = main(arguments, Settings(database_url=url))
        return status, "".join(capsys.readouterr())

    url, backup = new_database(), tmp_path / "a copy.sqlite3"
    teacher = new_room(serve(database_url=url))
    teacher.open("p", POLL)
    ok(teacher.student(student_id="b01").answer("p", choice=1))
    grades = teacher.grades()
    assert re.search(rf"\n{teacher.code} +1 +1 +\S+ +Lecture 12\n", run("list")[1])

    status, link = run("link", teacher.code.lower())
    assert (status, teacher.snapshot()["role"]) == (0, "student")
    teacher.secret = re.search(rf"/#/room/{teacher.code}/(\w+)", link)[1]
    assert run("backup", str(backup))[0] == 0
    for file, cause in ((backup, "File exists"), (backup / "inside", "Not a directory")):
        with pytest.raises(SystemExit):
            run("backup", str(file))
        assert cause in capsys.readouterr().err
    assert (run("delete", teacher.code)[0], run("delete", teacher.code)[0]) == (0, 1)
    refusal(teacher.send("GET"), 404, "room_unknown")
    restored = Person(serve(database_url=f"sqlite:///{backup}"), teacher.code, teacher.secret)
    assert restored.grades() == grades
