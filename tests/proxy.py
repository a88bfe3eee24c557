"""Two replicas behind deploy/nginx.conf, in a real nginx."""

import os
import shutil
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from socketserver import BaseRequestHandler, UDPServer
from threading import Thread

import httpx
import pytest

from tests.servers import ROOT, running_server, wait_for

REPLICAS = ["127.0.0.2", "127.0.0.3"]


class NameAnswer(BaseRequestHandler):
    """Stands in for Docker's name server: any name has the addresses in `server.addresses`."""

    def handle(self):
        (query, channel), addresses = self.request, self.server.addresses
        head = query[:2] + struct.pack(
            "!5H", 0x8180 if addresses else 0x8183, 1, len(addresses), 0, 0
        )
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
        records = b"".join(record + socket.inet_aton(address) for address in addresses)
        channel.sendto(head + query[12:] + records, self.client_address)


@contextmanager
def name_server():
    with UDPServer(("127.0.0.1", 0), NameAnswer) as server:
        server.addresses = []
        Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


def health(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ml/healthz", timeout=30).status_code
    return None


@contextmanager
def behind_nginx(folder, names, **settings):
    """Gives nginx's address and the two servers."""
    nginx = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if nginx is None or sys.platform != "linux":
        pytest.skip("this needs nginx, and Linux's many loopback addresses")
    with ExitStack() as stack:
        first = stack.enter_context(
            running_server("--root-path", "/ml", host=REPLICAS[0], **settings)
        )
        second = running_server("--root-path", "/ml", host=REPLICAS[1], port=first.port, **settings)
        servers = [first, stack.enter_context(second)]
        with socket.create_server(("127.0.0.1", 0)) as probe:
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        config = (ROOT / "deploy/nginx.conf").read_text().replace("/tmp/", f"{folder}/")
        config = config.replace("lab:8000", f"lab:{first.port}")
        # Each of nginx's processes looks the name up for itself, and `health` reaches only one.
        config = config.replace("worker_processes auto", "worker_processes 1")
        assert "resolver 127.0.0.11 " in config
        config = config.replace("127.0.0.11", f"127.0.0.1:{names.server_address[1]}")
        (folder / "nginx.conf").write_text(config.replace("listen 8080", f"listen {address}"))
        # Started by root, nginx would hand its workers to a user who cannot enter this folder.
        directives = "daemon off;" + ("user root;" if os.geteuid() == 0 else "")
        command = [nginx, "-e", "stderr", "-c", folder / "nginx.conf", "-g", directives]
        proxy = stack.enter_context(subprocess.Popen(command))
        stack.callback(proxy.terminate)
        # As after a reboot, nginx is up before the name of the replicas exists.
        wait_for(lambda: health(f"http://{address}") == 502, 30)
        names.addresses = REPLICAS
        wait_for(lambda: health(f"http://{address}") == 200, 30)
        yield f"http://{address}", servers
