"""The manual's way to an explorer on another machine: a real ssh, and a server of our own."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
import threading
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import asyncssh
import pytest
from support import ENDLESS, figures, wait_until

MANUAL = Path(__file__).parents[2] / "docs/explorer.md"


@pytest.fixture
def remote(explore):
    """An explorer behind an SSH server, whose port is its `ssh_port`."""
    server = explore()

    class Host(asyncssh.SSHServer):
        def begin_auth(self, username):
            return False

        def connection_requested(self, dest_host, dest_port, orig_host, orig_port):
            return f"http://{dest_host}:{dest_port}/" == server.address

    async def listen():
        key = asyncssh.generate_private_key("ssh-ed25519")
        return await asyncssh.create_server(Host, "127.0.0.1", 0, server_host_keys=[key])

    loop = asyncio.new_event_loop()
    listener = loop.run_until_complete(listen())
    server.ssh_port = listener.get_port()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield server
    loop.call_soon_threadsafe(listener.close)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


@pytest.fixture
def tunnel(remote):
    """The address on this side. Both sides are one machine here, so they cannot share a port."""
    if not shutil.which("ssh"):
        pytest.skip("it needs ssh")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        near = spare.getsockname()[1]
    command = re.search(r"`(ssh .*)`", MANUAL.read_text())[1].replace("HOST", "127.0.0.1")
    command = command.replace("8314:", f"{near}:")
    command = command.replace(":8314 ", f":{urlsplit(remote.address).port} ")
    options = (
        f"-N -F none -p {remote.ssh_port} -o UserKnownHostsFile=/dev/null"
        " -o StrictHostKeyChecking=no -o ExitOnForwardFailure=yes -o PermitLocalCommand=yes"
    )
    with subprocess.Popen(
        [*command.split(), *options.split(), "-o", "LocalCommand=echo ready"],
        stdout=subprocess.PIPE,
    ) as ssh:
        try:
            assert ssh.stdout.readline() == b"ready\n"
            yield f"http://127.0.0.1:{near}"
        finally:
            ssh.terminate()


def test_the_page_and_its_requests_pass_and_so_does_hanging_up(remote, tunnel):
    assert b"<title>chaosmap" in urlopen(tunnel).read()
    from_the_page = Request(f"{tunnel}/api/view?m1=2", headers={"Origin": tunnel})
    assert json.load(urlopen(from_the_page)) == json.load(urlopen(f"{remote.address}api/view?m1=2"))

    with urlopen(f"{tunnel}/api/tile?{ENDLESS}"):
        wait_until(lambda: figures(remote)["jobs"] == 1)
    wait_until(lambda: figures(remote)["jobs"] == 0)
