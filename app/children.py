"""Starting one of this package's modules as a process."""

import os
import subprocess
import sys
from typing import Any


def start_module(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """The child imports the same `app` as this process, whatever the working folder holds.

    It has a process group of its own, so Ctrl+C reaches only the parent, which then ends it.
    """
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    command = [sys.executable, "-P", "-m", module, *arguments]
    environment = os.environ | {"PYTHONPATH": path}
    if sys.platform == "win32":  # It ignores `process_group`.
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(command, env=environment, process_group=0, **options)
