"""Empty databases of both kinds. PostgreSQL is a cluster of the tests' own, on its own socket."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest

KINDS = ["sqlite", "postgresql"]
# PostgreSQL refuses to run as root.
OWNER = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


class Cluster:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.numbers = programs, folder, count()

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, check=True, cwd="/", stdout=subprocess.DEVNULL, **OWNER)

    def start(self):
        options = f"-c fsync=off -c listen_addresses='' -c unix_socket_directories={self.folder}"
        self.run("pg_ctl", "start", "-w", "-l", f"{self.folder}/log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-w", "-m", "fast")

    def new_database(self):
        name = f"rooms{next(self.numbers)}"
        with psycopg.connect(
            host=self.folder, user="lab", dbname="postgres", autocommit=True
        ) as db:
            db.execute(f"CREATE DATABASE {name}")
        return f"postgresql://lab@/{name}?host={self.folder}"


@contextmanager
def running_cluster():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if initdb is None:
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory() as folder:
        if OWNER:
            os.chown(folder, OWNER["user"], OWNER["group"])
        cluster = Cluster(Path(initdb).parent, folder)
        cluster.run("initdb", "--no-sync", "-U", "lab", "-A", "trust", "-E", "UTF8", "--no-locale")
        access = "local all guarded scram-sha-256\nlocal all all trust\n"
        Path(folder, "data/pg_hba.conf").write_text(access)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
