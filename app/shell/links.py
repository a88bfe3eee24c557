"""A shared link in place of a file."""

from app.tables.workspace import require_limits
from linear_lab.exchange.envelope import FRAGMENT, LINK, unseal
from linear_lab.exchange.packing import unpack_workspace
from linear_lab.messages import Refusal
from linear_lab.workspace import Workspace


def is_link(text: str) -> bool:
    """One web address, or a whole fragment. A file named `v1.data.csv` is neither."""
    words = text.split(maxsplit=1)
    return len(words) == 1 and bool(
        words[0].startswith(("http://", "https://")) or FRAGMENT.match(words[0].removeprefix("#"))
    )


def read_link(text: str) -> Workspace:
    """The work is in the link itself, so its address is never visited."""
    link = LINK.search(text.strip())
    if not link:
        message = "This address holds no work. Press Share in the page, and copy that link."
        raise Refusal("not_a_link", message)
    try:
        workspace = unpack_workspace(unseal(link[1]))
    except ValueError as reason:
        raise Refusal("unreadable_link", str(reason)) from None
    require_limits(workspace)
    return workspace


def short_name(name: str) -> str:
    """A link is too long for a table, and its last characters tell it from others."""
    return f"link ...{name[-8:]}" if is_link(name) else name
