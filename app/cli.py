"""The `linear-lab` command."""

import argparse
import os
import shutil
import signal
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection

import uvicorn
from pydantic import ValidationError

from app.children import start_module
from app.kernels.machine_code import cache_folder
from app.settings import PREFIX, Settings, default_workers, get_settings
from app.workers import run_workers

OPEN_FILES = 10_240  # the most that macOS grants
FEW_OPEN_FILES = 1024

EPILOG = f"""\
to train from the shell, with no server:
  linear-lab train FILE... --model M      (see linear-lab train --help)

to list rooms, give a teacher a new link, or take a backup:
  linear-lab rooms --help

Each option is also a variable, such as {PREFIX}PORT. The limits are variables only."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linear-lab",
        description="Serve the Linear Lab playground and its REST API.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--host", help="address to listen on; 0.0.0.0 serves a class (default: 127.0.0.1)")
    add("--port", help="0 picks a free one (default: 8000)")
    add(
        "--workers",
        metavar="N",
        help="server processes (default: one per CPU; at most 2 on 127.0.0.1; 1 on Windows)",
    )
    add("--root-path", metavar="P", help="the prefix under which a proxy serves it, such as /ml")
    add("--lessons-dir", metavar="DIR", help="a folder of your own lesson files")
    add("--no-browser", action="store_const", const="true", help="do not open the page")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    command = arguments[0] if arguments[:1] in (["train"], ["rooms"]) else None
    parser = _parser()
    # Workers and their lanes are new processes, which read their settings from the environment.
    for name, value in vars(parser.parse_args([] if command else arguments)).items():
        if value is not None:
            os.environ[PREFIX + name.upper()] = value
    try:
        settings = get_settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        parser.error(f"{name.replace('_', '-')} ({PREFIX}{name.upper()}): {error['msg']}")
    try:
        if command == "rooms":
            from app.rooms.command import main as look_after_rooms  # It loads SQLAlchemy.

            return look_after_rooms(arguments[1:], settings)
        if command == "train":
            # Imported late: it loads numba, and reads the settings once and for all.
            from app import shell

            return shell.main(arguments[1:])
        return serve(settings)
    except KeyboardInterrupt:
        return 130


def serve(settings: Settings) -> int:
    try:
        listener = _bind(settings.host, settings.port)
    except OSError as error:
        _cannot_listen(settings, error.strerror)
        return 1
    config = uvicorn.Config(
        "app.workers:worker_app",
        factory=True,
        workers=settings.workers or default_workers(settings.host),
        lifespan="on",
        ws="none",
        access_log=False,  # A query can hold a student's column names.
        log_level="warning",
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=60,
        timeout_worker_healthcheck=60,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Closing the terminal then tidies up as Ctrl+C does. Under nohup the signal stays ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    allow_open_files()
    _compile_once()
    lost = threading.Event()
    threading.Thread(target=_announce, args=(settings, listener, lost), daemon=True).start()
    with listener:
        if config.workers > 1:
            return int(not run_workers(config, listener) or lost.is_set())
        server = uvicorn.Server(config)
        # After a clean shutdown uvicorn raises the signal again, and Ctrl+C would show a traceback.
        with suppress(KeyboardInterrupt):
            server.run(sockets=[listener])
        return int(not server.started or lost.is_set())


def _cannot_listen(settings: Settings, reason: str | None) -> None:
    print(
        f"linear-lab: cannot listen on {settings.host}, port {settings.port}: "
        f"{reason}. Try another --port or --host.",
        file=sys.stderr,
    )


def _bind(host: str, port: int) -> socket.socket:
    """Reserve the port, but do not listen yet.

    Until a worker is ready, connections are refused, so a proxy tries another replica.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except OSError:
        listener.close()
        raise
    listener.set_inheritable(True)
    return listener


def allow_open_files() -> None:
    """Each connection is an open file, and a browser keeps up to six. macOS starts at 256."""
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    if allowed < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            allowed = wanted
    if allowed < FEW_OPEN_FILES:
        print(
            f"linear-lab: this system allows only {allowed} open files, so a class of more than "
            f"about {allowed // 6} may lose connections. Raise the limit (ulimit -Hn).",
            file=sys.stderr,
        )


def _compile_once() -> None:
    """Compile the kernels in two processes, if their cache does not exist yet.

    Otherwise every worker and every lane would compile them for itself.
    """
    try:
        cache_folder().mkdir(parents=True)
    except OSError:  # It is there already, or cannot be written.
        return
    children = []
    try:
        print("Compiling the learners. Only the first start has to.", flush=True)
        for part in ("descent", "rest"):
            children.append(start_module("app.training.warm", part))
        for child in children:
            child.wait()
    except KeyboardInterrupt:
        for child in children:
            child.kill()
            child.wait()
        # The next start would mistake a half-filled cache for a complete one.
        shutil.rmtree(cache_folder(), ignore_errors=True)
        raise


def _answers(host: str, port: int) -> bool:
    # At a port that is bound but not listening, macOS says nothing where Linux refuses.
    with suppress(OSError), closing(HTTPConnection(host, port, timeout=2)) as connection:
        connection.request("GET", "/healthz")
        return bool(connection.getresponse().read())
    return False


def _is_listening(listener: socket.socket) -> bool:
    """On Linux two servers that start together can both bind a port, but only one can listen."""
    with suppress(OSError):
        if sys.platform == "linux":
            return bool(listener.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN))
    return True


def _announce(settings: Settings, listener: socket.socket, lost: threading.Event) -> None:
    """Print and open the address once it answers. Set `lost` if another server took the port."""
    port = listener.getsockname()[1]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    while not _answers(host, port):
        time.sleep(0.02)
    if not _is_listening(listener):
        _cannot_listen(settings, "Another server took it first")
        lost.set()
        os.kill(os.getpid(), signal.SIGTERM)
        return
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}{settings.root_path}/"
    print(f"Linear Lab is ready at {url} (Ctrl+C stops it)", flush=True)
    # With no screen, `webbrowser` would start a text browser in this terminal.
    screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
    if screen and not settings.no_browser:
        webbrowser.open(url)
