"""The envelope of a link, written from docs/workspace.md and not from the page's code."""

import base64
import json
import zlib


def seal_bytes(packed, version=1):
    signed = f"v{version}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return f"{signed}.{zlib.crc32(signed.encode()):08x}"


def seal(contents, version=1):
    return seal_bytes(zlib.compress(json.dumps(contents).encode()), version)


def unseal(fragment):
    signed, _, checksum = fragment.rpartition(".")
    assert zlib.crc32(signed.encode()) == int(checksum, 16)
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(signed.removeprefix("v1.") + "==")))


def follow(lab, fragment):
    """Opens a link in a page that is already loaded, as pasting it into the address bar does."""
    lab.page.evaluate(
        """fragment => new Promise(done => {
          addEventListener("hashchange", () => done(), {once: true});
          location.hash = fragment;
        })""",
        fragment,
    )
    return lab.settle()
