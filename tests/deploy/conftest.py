import shutil

import pytest

from tests.deploy.checks import commit_all, run
from tests.servers import ROOT


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files that git does not ignore, as they are now, committed to a new repository."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    commit_all(folder)
    return folder
