"""Keeping several workers alive on one socket.

This is the only module that uses uvicorn's private interfaces, so pyproject.toml caps its version.
The public `uvicorn.run` would listen before a worker is warm, and cannot say which port it got.
"""

import gc
import multiprocessing
import signal
import socket
import threading

from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE, Config
from uvicorn.supervisors import Multiprocess


class Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # While both ends of its pipe are open here, a worker that dies in a ping looks merely slow.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def worker_app() -> ASGIApp:
    """The application, in a process that stops if its supervisor is killed."""
    if supervisor := multiprocessing.parent_process():

        def follow() -> None:
            supervisor.join()
            signal.raise_signal(signal.SIGTERM)

        threading.Thread(target=follow, daemon=True).start()
    gc.disable()  # Starting makes many objects and no garbage. `lifespan` turns it on again.
    # Imported late, since the supervisor has no use for numba or FastAPI.
    from app.server import create_app

    return create_app()


def run_workers(config: Config, listener: socket.socket) -> bool:
    """Returns when they have been told to stop: True, unless one could not start."""
    supervisor = Supervisor(config, sockets=[listener])
    supervisor.run()
    return all(worker.exitcode != STARTUP_FAILURE for worker in supervisor.processes)
