"""The schema and its fixtures, many workers at once, and a database that is not there."""

import json
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
import yaml
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, inspect, make_url, select, text

from app.api.addresses import own_addresses
from app.rooms.database import Database
from app.rooms.tables import metadata
from app.settings import Settings
from tests.rest import problem
from tests.rooms.people import CIRCLE, POLL, QUADRATIC, Person, new_room, ok
from tests.servers import ROOT

FIXTURES = Path(__file__).parent / "fixtures"
PAIR = {"X": [[0.5, 0.5], [-0.5, -0.5]], "y": [1, -1]}


@contextmanager
def connected(url):
    with (
        closing(Database(Settings(database_url=url))) as database,
        database.transaction(may_create=True) as connection,
    ):
        yield connection


def together(*actions):
    with ThreadPoolExecutor(len(actions)) as threads:
        return [future.result() for future in [threads.submit(action) for action in actions]]


def run_script(url, script):
    """As a server of an earlier version would have left it: with none of our code."""
    if url.startswith("sqlite"):
        file = Path(make_url(url).database)
        file.parent.mkdir()
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script.replace("DOUBLE PRECISION", "DOUBLE"))  # its name here
    else:
        with psycopg.connect(url) as connection:
            connection.execute(script)


@pytest.mark.parametrize(
    "fixture", sorted(FIXTURES.glob("schema-*.sql")), ids=lambda file: file.stem
)
def test_a_stored_room_opens_whole(serve, new_database, fixture):
    url = new_database()
    run_script(url, fixture.read_text("utf-8"))
    http = serve(database_url=url)
    teacher, student = (
        Person(http, "FXTR34", f"secret-of-the-{who}") for who in ("teacher", "student")
    )
    assert teacher.grades()[1:] == [["学生 1", "", "007", "007", "", "1", "1", "1", "3"]]
    assert student.results("poll")["rounds"] == [[1, 0, 0], [0, 1, 0]]
    # An own sample is drawn again from the stored seed, so it must still give the same fit.
    own = student.activity("own")
    again = ok(student.answer("own", QUADRATIC))
    assert again["hypothesis"]["weights"] == pytest.approx(
        own["answer"]["hypothesis"]["weights"], rel=1e-4
    )
    with connected(url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_all_that_came_with_the_second_schema_opens_whole(serve, new_database):
    url, recorded = new_database(), json.loads((FIXTURES / "recorded-2.json").read_bytes())
    run_script(url, (FIXTURES / "schema-2.sql").read_text("utf-8"))
    teacher = Person(serve(database_url=url), recorded["code"], "secret-of-the-teacher")
    now = {
        "marks": ok(teacher.send("GET", "marks")),
        "saved": ok(teacher.send("GET", "activities")),
        "own": Person(teacher.http, teacher.code, "secret-of-student-1").activity("own"),
    }
    assert recorded == within(recorded, now | {"code": teacher.code})


def within(recorded, now):
    """`now` without the fields that came later, and with its numbers as near as is to be hoped."""
    if isinstance(recorded, dict):
        return {name: within(recorded[name], now[name]) for name in recorded}
    if isinstance(recorded, list):
        return [within(*pair) for pair in zip(recorded, now, strict=True)]
    return pytest.approx(now, abs=1e-12) if isinstance(recorded, float) else now


def test_a_recorded_database_gives_what_its_release_gave(serve, new_database):
    url, recorded = new_database(), json.loads((FIXTURES / "recorded-1.json").read_bytes())
    run_script(url, (FIXTURES / "recorded-1.sql").read_text("utf-8"))
    teacher = Person(serve(database_url=url), recorded["code"], "secret-of-the-teacher")
    students = [Person(teacher.http, teacher.code, f"secret-of-student-{n}") for n in range(1, 5)]

    def assert_as_recorded():
        now = {
            "grades": teacher.grades(),
            "saved": ok(teacher.send("GET", "activities")),
            "results": {id: teacher.results(id) for id in recorded["results"]},
            "students": [student.snapshot() for student in students],
        }
        then = {name: recorded[name] for name in now}
        assert then == within(then, now)

    assert recorded["teacher"] == within(recorded["teacher"], teacher.snapshot())
    assert_as_recorded()
    assert Person(teacher.http, recorded["far"], teacher.secret).activity("p")["state"] == "open"

    # An edit keeps the points, the target and the count of terms, and a new link the own samples.
    for id in ("circle", "sine", "given"):
        ok(teacher.put(id, ok(teacher.send("GET", f"activities/{id}"))))
    students[0].secret = "a-new-secret-for-student-1"
    ok(teacher.send("PUT", "members/1", {"secret": students[0].secret}))
    assert_as_recorded()

    teacher.open("poll-1", {})
    ok(students[2].answer("poll-1", choice=1))
    assert teacher.marks("poll-1") == [1, 1, 0, 0]
    teacher.student()
    assert teacher.snapshot()["members"][-1]["member"] == 5
    later = new_room(teacher.http)
    for activity in recorded["saved"]["activities"]:
        ok(later.put(activity.pop("id"), activity))


@pytest.mark.parametrize(
    "fixture", sorted(FIXTURES.glob("activities-*.json")), ids=lambda file: file.stem
)
def test_saved_activities_open_whole(teacher, fixture):
    saved = json.loads(fixture.read_bytes())["activities"]
    for activity in saved:
        ok(teacher.put(activity["id"], {name: activity[name] for name in activity.keys() - {"id"}}))
    assert ok(teacher.send("GET", "activities"))["activities"] == saved


def schema_of(url):
    """With the defaults, keys and names of constraints, which `compare_metadata` passes over."""
    with connected(url) as connection:
        found, schema = inspect(connection), {}
        for part in ("columns", "pk_constraint", "foreign_keys", "unique_constraints", "indexes"):
            for (_, table), entries in getattr(found, f"get_multi_{part}")().items():
                is_a_set = part in ("foreign_keys", "unique_constraints")
                schema[table, part] = sorted(map(repr, entries)) if is_a_set else repr(entries)
        return schema


def test_a_new_database_has_the_schema_of_a_migrated_one(new_database):
    migrated = new_database()
    run_script(migrated, (FIXTURES / "schema-1.sql").read_text("utf-8"))
    assert schema_of(new_database()) == schema_of(migrated)


def test_a_new_database_has_the_tables_and_a_newer_schema_is_left_alone(serve, new_database):
    url = new_database()
    with connected(url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    assert (
        problem(Person(serve(database_url=url), "CODE").send("GET"), 503)["type"] == "rooms_newer"
    )


def test_racing_students_on_separate_workers(serve, new_database):
    url = new_database()
    workers = [serve(database_url=url) for _ in range(4)]
    teacher = new_room(workers[0])
    for turn in range(5):
        students = [Person(http, teacher.code) for http in workers[1:]]
        claims = together(
            *(lambda s=s, id=f"id{turn}": s.send("PUT", "me", {"student_id": id}) for s in students)
        )
        assert sorted(claim.status_code for claim in claims) == [200, 409, 409]

        id = f"p{turn}"
        teacher.open(id, POLL)

        def close(id=id):
            ok(teacher.put(id, state="closed"))
            return teacher.results(id)["counts"]

        at_close, *votes = together(
            close, *(lambda s=s, id=id: s.answer(id, choice=0) for s in students)
        )
        assert {vote.status_code for vote in votes} <= {200, 409}
        accepted = sum(vote.status_code == 200 for vote in votes)
        assert at_close == teacher.results(id)["counts"] == [accepted, 0, 0]


def test_workers_that_start_together_migrate_once(new_database):
    script = """if True:
        import sys
        from app.rooms.database import Database, Settings
        print(flush=True)
        input()
        with Database(Settings(database_url=sys.argv[1])).transaction(may_create=True): pass"""
    command = [sys.executable, "-c", script, new_database()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    workers = [subprocess.Popen(command, cwd=ROOT, **pipes) for _ in range(3)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        worker.stdin.write(b"\n")
    for worker in workers:
        worker.communicate()
    assert [worker.returncode for worker in workers] == [0, 0, 0]


def test_only_hashes_are_stored_and_nothing_outlasts_its_room(serve, new_database, monkeypatch):
    def stored():
        with connected(url) as connection:
            return str(
                [connection.execute(select(table)).all() for table in metadata.sorted_tables]
            )

    url = new_database()
    http = serve(database_url=url)
    deleted, expiring = new_room(http, "Deleted"), new_room(http, "Expiring")
    for teacher in (deleted, expiring):
        teacher.open("c", CIRCLE)
        student = teacher.student(name="Student 1")
        ok(student.answer("c", QUADRATIC))
        ok(teacher.rule("c", 1, mark=1))
    assert [word in stored() for word in ("Student 1", teacher.secret, student.secret)] == [
        True,
        False,
        False,
    ]
    ok(deleted.send("DELETE"))
    assert [code in stored() for code in (deleted.code, expiring.code)] == [False, True]
    later = time.time() + 201 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    with connected(url) as connection:
        assert [
            connection.scalar(select(func.count()).select_from(table))
            for table in metadata.sorted_tables
        ] == [0] * 5


def test_rooms_say_that_the_database_is_down_and_recover(serve, cluster):
    http = serve(database_url=cluster.new_database())
    teacher = new_room(http)
    cluster.stop()
    try:
        assert problem(teacher.send("GET"), 503)["type"] == "rooms_database"
        ok(http.post("api/v1/train/pla", json=PAIR))
    finally:
        cluster.start()
    assert teacher.snapshot()["title"] == "Lecture 12"


def test_the_compose_file_takes_a_password_that_a_url_could_not_hold(serve, cluster, monkeypatch):
    password, here = "p@ss%41/:#", make_url(cluster.new_database())
    with psycopg.connect(here.render_as_string()) as connection:
        connection.execute(f"CREATE ROLE guarded SUPERUSER LOGIN PASSWORD '{password}'")
    written = (ROOT / "compose.yaml").read_text().replace("${DATABASE_PASSWORD:-lab}", password)
    services = yaml.safe_load(written)["services"]
    lab, database = (services[name]["environment"] for name in ("lab", "database"))
    assert database["POSTGRES_PASSWORD"] == password
    url = make_url(lab["LINEAR_LAB_DATABASE_URL"])
    assert (url.host, url.password) == ("database", None)
    for sent, status in (("wrong", 503), (lab["PGPASSWORD"], 200)):
        monkeypatch.setenv("PGPASSWORD", sent)
        teacher = Person(serve(database_url=here.set(username="guarded").render_as_string()))
        assert teacher.send("POST", body={"title": "T"}).status_code == status


@pytest.mark.parametrize(
    ("url", "fault"),
    [
        (f"sqlite:///{__file__}/rooms.sqlite3", "rooms_unwritable"),
        ("sqlite://", "rooms_url"),
        ("no url", "rooms_url"),
    ],
    ids=["unwritable", "in memory", "misspelt"],
)
def test_rooms_say_why_they_cannot_be_stored(serve, url, fault):
    http = serve(database_url=url)
    assert problem(Person(http).send("POST", body={"title": "T"}), 503)["type"] == fault
    ok(http.post("api/v1/train/pla", json=PAIR))


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_HOME moves the folder only on Linux")
def test_the_default_file_is_made_with_the_first_room(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    http = serve(database_url=None)
    problem(Person(http, "CODE").send("GET"), 404)
    assert list(tmp_path.iterdir()) == []
    new_room(http)
    assert [file.name for file in (tmp_path / "linear-lab").iterdir()] == ["rooms.sqlite3"]


def test_the_server_starts_without_the_database_libraries():
    script = "import sys, app.server; app.server.create_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "app.rooms.database_threads" in loaded
    assert not {"sqlalchemy", "alembic", "psycopg"} & set(loaded)


def test_only_a_caller_on_this_machine_is_told_its_addresses(monkeypatch):
    written = ["127.0.0.1", "172.17.0.1", "169.254.1.1", "192.168.1.5"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True) for ip in written])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    here, away = (
        SimpleNamespace(client=SimpleNamespace(host=host)) for host in ("::1", "192.168.1.9")
    )
    assert own_addresses(here, "0.0.0.0").addresses == ["192.168.1.5", "172.17.0.1"]
    assert own_addresses(away, "0.0.0.0").addresses == []
    assert [own_addresses(here, host).listening for host in ("0.0.0.0", "127.0.0.1")] == [
        True,
        False,
    ]
