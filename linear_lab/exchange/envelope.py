"""A JSON value as the fragment of a link: "v1.<zlib, in base64url>.<CRC-32>"."""

import base64
import json
import re
import zlib
from typing import Any

VERSION = 2  # the newest
LONGEST_FRAGMENT = 32_000  # Every browser opens an address of this length.
MOST_UNPACKED_BYTES = 2_000_000
DAMAGED = "The link is damaged or cut short. Copy all of it again."

LINK = re.compile(r"(?:^|#)(v\d+\.\S*)")  # an address with a fragment, or the fragment alone
# What follows is ignored: the full stop after a link in a message often comes along.
FRAGMENT = re.compile(r"(?P<signed>v(?P<version>\d+)\.(?P<packed>[\w-]+))\.(?P<sum>[0-9a-f]{8})")


def seal(contents: dict[str, Any], version: int = 1) -> str:
    text = json.dumps(contents, separators=(",", ":"), allow_nan=False).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, level=9)).decode().rstrip("=")
    signed = f"v{version}.{packed}"
    fragment = f"{signed}.{_checksum(signed)}"
    if len(text) > MOST_UNPACKED_BYTES or len(fragment) > LONGEST_FRAGMENT:
        raise ValueError(
            f"That is too much for a link, which holds {LONGEST_FRAGMENT:,} characters. "
            "Use fewer points, or round them as in X.round(3), or import them as a CSV file."
        )
    return fragment


def unseal(fragment: str) -> Any:
    parts = FRAGMENT.match(fragment)
    if not parts or _checksum(parts["signed"]) != parts["sum"]:
        raise ValueError(DAMAGED)
    if int(parts["version"]) > VERSION:
        raise ValueError("The link was made by a newer version of Linear Lab. Upgrade to open it.")
    try:
        packed = base64.urlsafe_b64decode(parts["packed"] + "==")
        text = zlib.decompressobj().decompress(packed, MOST_UNPACKED_BYTES + 1)
        if len(text) <= MOST_UNPACKED_BYTES:
            return json.loads(text)
    except (ValueError, RecursionError, zlib.error):
        raise ValueError(DAMAGED) from None
    raise ValueError(f"The link unpacks to more than {MOST_UNPACKED_BYTES:,} bytes.")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
