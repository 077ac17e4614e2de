"""The explorer's HTTP: whom it answers, and what becomes of work that nobody waits for."""

import contextlib
import http.client
import io
import json
import os
import re
import socket
import subprocess
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from support import ENDLESS, figures, wait_until

PAGE = Path(__file__).parents[2] / "src/frontends/explorer/page"


def send(server, request):
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.address).port))
    connection.sendall(request.encode())
    return connection


def get(path, *headers, host="127.0.0.1"):
    return "\r\n".join([f"GET {path} HTTP/1.1", f"Host: {host}", *headers, "", ""])


def drop(length):
    """The headers with which the page sends a file."""
    return get("/api/open?name=a", f"Content-Length: {length}").replace("GET", "POST")


def statuses(server, request):
    with send(server, request) as connection:
        return [int(s) for s in re.findall(rb"HTTP/1.1 (\d+)", connection.makefile("rb").read())]


def test_prints_its_address_and_listens_only_there(explore):
    server = explore()
    port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/", server.address)[1])
    assert b"<title>chaosmap" in urlopen(server.address).read()
    listening = [
        fields[1]
        for table in ("tcp", "tcp6")
        if os.path.exists(f"/proc/net/{table}")
        for fields in map(str.split, Path(f"/proc/net/{table}").read_text().splitlines())
        if fields[1].endswith(f":{port:04X}") and fields[3] == "0A"
    ]
    assert listening == [f"0100007F:{port:04X}"]


def imported_with(name):
    """A module's name, and the names of all that must be loaded before it can run."""
    imports = re.findall(r'^import .* from "\./(.*)";', (PAGE / name).read_text(), re.MULTILINE)
    return {name}.union(*map(imported_with, imports))


def test_the_first_modules_are_preloaded_and_all_are_served_as_they_are(explore):
    address = explore().address
    index = urlopen(address).read().decode()
    loaded = re.findall(r'(?:rel="modulepreload" href|type="module" src)="(.*)"', index)
    assert sorted(loaded) == sorted(imported_with("main.js"))
    for name in (module.name for module in PAGE.glob("*.js")):
        with urlopen(address + name) as reply:
            assert reply.headers.get_content_type() == "text/javascript"
            assert reply.read() == (PAGE / name).read_bytes()


def test_refuses_a_port_that_is_taken_or_bad_and_bad_settings(explore):
    taken = urlsplit(explore().address).port
    for flags, words in [
        (f"--port {taken}", "already in use"),
        ("--port 70000", "65535"),
        ("--port 0 --x m1", "needs a range"),
    ]:
        server = explore(f"--no-open {flags}")
        assert (server.address, server.wait()) == ("", 2)
        assert words in server.stderr.read()


def test_opens_the_browser(explore, tmp_path):
    browser, log = tmp_path / "my browser", tmp_path / "log"
    browser.write_text(f'#!/bin/sh\necho "$1" > {log}.new && mv {log}.new {log}\n')
    browser.chmod(0o755)
    server = explore("--port 0", BROWSER=str(browser))
    wait_until(log.exists)
    assert log.read_text().strip() == server.address


def test_a_tile_has_the_bits_of_the_npy_file(explore, tmp_path):
    settings = {"size": "270x3", "center": "2,1", "span": "2", "t-max": "2"}
    flags = [f"--{name}={value}" for name, value in settings.items()]
    data = tmp_path / "map.npy"
    subprocess.run([os.environ["CHAOSMAP"], "render", *flags, "--data", data], check=True)
    tile = urlopen(f"{explore().address}api/tile?{urlencode(settings)}&tile=1,0").read()
    assert np.array_equal(np.frombuffer(tile, "<f8", 3 * 14).reshape(3, 14), np.load(data)[:, 256:])


def ask(server, route, fields):
    return urlopen(f"{server.address}api/{route}?{urlencode(fields)}")


def test_rounding_near_a_saddle_is_told_and_its_cure_works(explore):
    server = explore()
    view = json.load(ask(server, "view", {"preset": "crossroads", "precision": "auto"}))
    assert "saddle" in view["flat"]["why"]
    cure = view["flat"]["cure"]["fields"]
    assert json.load(ask(server, "view", dict(view["address"]) | cure))["flat"] is None


def test_a_strangers_system_and_title_stay_text_in_the_commands(explore, tmp_path):
    server = explore()
    hostile = "'; touch a; '$(touch b) `touch c`"
    system = f"""[system]
name = "{hostile}"
coordinates = ["q"]
angles = ["q"]
parameters = {{ k = 1 }}
lagrangian = "q_dot^2/2 + k*cos(q)"
{"# A long comment, so that the query is more than the library would take. " * 100}"""
    settings = {"size": "16", "t-max": "1", "title": f"--{hostile}", "system.set.k": "2"}
    view = json.load(ask(server, "view", {"system": system, "set.system": system, **settings}))
    path = f"{Path(os.environ['CHAOSMAP']).parent}:{os.environ['PATH']}"
    tour = f"{view['tourCommand']} {view['stop']} {view['stop']} --frames 2 -o frames/"
    for command in (f"{view['command']} -o map.png", tour):
        subprocess.run(
            ["sh", "-c", command], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
        )
    assert sorted(os.listdir(tmp_path)) == ["frames", "map.png"]

    with ask(server, "save", [*map(tuple, view["address"]), ("job", "a")]) as saved:
        assert saved.headers["Content-Disposition"] == 'attachment; filename="flip.png"'
        pictures = Image.open(io.BytesIO(saved.read())), Image.open(tmp_path / "map.png")
    assert np.array_equal(*pictures)


def test_a_save_leaves_room_for_tiles_and_can_be_cancelled(explore):
    server = explore()

    def progress(**fields):
        return json.load(ask(server, "progress", {"job": "a", **fields}))

    with ask(server, "save", {"job": "a", "size": "100000", "t-max": "1"}) as download:
        wait_until(lambda: progress()["share"] > 0)
        assert statuses(server, get("/api/image?size=2&t-max=1")) == [200]
        assert progress()["state"] == "running"
        assert progress(cancel=1)["state"] == "cancelled"
        # A browser must not take what it has for a whole file.
        with pytest.raises(http.client.IncompleteRead):
            download.read()
    wait_until(lambda: figures(server)["jobs"] == 0)


def test_an_abandoned_view_stops_its_pilots(explore):
    server = explore()
    minutes = f"{ENDLESS}&integrator=rk8&system=chain-8&color-range=fit"
    with send(server, get(f"/api/view?{minutes}")):
        wait_until(lambda: figures(server)["jobs"] == 1)
    wait_until(lambda: figures(server)["jobs"] == 0)


def test_answers_only_its_own_page(explore):
    server = explore()
    path = "/api/setup"
    for request, status in [
        (get(path, "Origin: http://localhost:9", host="localhost:9"), 200),
        (get("/", "Sec-Fetch-Site: cross-site"), 200),
        (get(path, host="example.com"), 403),
        (get(path, host="127.0.0.1.example.com"), 403),
        (get(path, host="localhost:1@example.com"), 403),
        (get(path, "Host: example.com"), 403),
        ("GET / HTTP/1.0\r\n\r\n", 403),
        (get(path, "Origin: http://example.com"), 403),
        (get(path, "Origin: null"), 403),
        (get(path, "Origin: http://127.0.0.1:9"), 403),
        (get(path, "Sec-Fetch-Site: cross-site"), 403),
        (get("/../../README.md"), 404),
        (get("/api/open"), 405),
        (get("/", "Range: bytes=0-99999999"), 400),
    ]:
        assert statuses(server, request) == [status], request


def test_the_body_of_a_refused_request_is_not_taken_for_another(explore):
    inner = get("/api/setup")
    outer = get("/api/open", "Origin: null", f"Content-Length: {len(inner)}")
    with send(explore(), outer.replace("GET", "POST")) as connection:
        reply = connection.makefile("rb")
        assert b"403" in reply.readline()
        with contextlib.suppress(ConnectionError):
            connection.sendall(inner.encode())
            assert b"HTTP/1.1" not in reply.read()


def test_refuses_a_body_past_the_limit(explore):
    body = "#" * ((16 << 20) + 1)
    assert statuses(explore(), drop(len(body)) + body) == [413]


@pytest.mark.parametrize(
    ("start", "more"),
    [
        ("GET /", "a"),
        ("GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ", "a"),
        ("GET / HTTP/1.1\r\nHost: localhost\r\n", f"Cookie: {'a' * 1000}\r\n"),
    ],
    ids=["address", "header", "headers"],
)
def test_refuses_endless_headers_before_they_end(explore, start, more):
    server = explore()
    with send(server, start + more * (34_000 // len(more))) as connection:
        assert connection.makefile("rb").readline().split()[1] == b"431"
        with pytest.raises(ConnectionError):
            for _ in range(100):
                connection.sendall(b"a" * 1_000_000)
    assert statuses(server, get("/", *[f"Cookie: {'a' * 8000}"] * 4)) == [200]


def test_slow_clients_keep_nobody_waiting_and_are_still_served(explore):
    server = explore()
    recipe = "m1 = 2\n"
    # They stop before the request, in its headers and in its body.
    halves = [("", get("/")), (get("/")[:20], get("/")[20:]), (drop(len(recipe)), recipe)] * 100
    with contextlib.ExitStack() as stack:
        slow = [stack.enter_context(send(server, first)) for first, _ in halves]
        assert statuses(server, get("/api/tile?size=2&t-max=1")) == [200]
        for connection, (_, rest) in zip(slow, halves, strict=True):
            connection.sendall(rest.encode())
        assert {connection.makefile("rb").readline().split()[1] for connection in slow} == {b"200"}


def test_clients_past_the_limit_are_told_to_wait(explore):
    server = explore()
    with contextlib.ExitStack() as stack:
        for _ in range(512):
            stack.enter_context(send(server, ""))
        assert statuses(server, "") == [503]

    def is_served():
        with contextlib.suppress(ConnectionError):
            return statuses(server, get("/api/setup")) == [200]

    wait_until(is_served)


def test_gives_back_the_memory_of_dropped_files(explore):
    # AddressSanitizer holds freed memory back unless told not to.
    server = explore(ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0")

    def resident_mib():
        status = Path(f"/proc/{server.pid}/status").read_text()
        return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) / 1024

    before = resident_mib()
    request = drop(16 << 20) + "#" * (16 << 20)
    for _ in range(32):
        assert statuses(server, request) == [400]
    assert resident_mib() - before < 16  # Not even one is kept.


def test_a_thousand_abandoned_requests_leave_no_work_behind(explore):
    server = explore()
    for i in range(1000):
        route = ["tile?tile=1,1", "picture?size=99", "swing?pixel=1,1"][i % 3]
        with send(server, get(f"/api/{route}&{ENDLESS}&m1={1 + i / 1000}")) as connection:
            if i % 10 == 0:
                connection.recv(1)  # So that some are abandoned in the midst of their work.
    wait_until(lambda: statuses(server, get("/api/tile?size=2&t-max=1")) == [200])
    wait_until(lambda: figures(server)["jobs"] == 0)
    assert figures(server)["tilesCancelled"] > 0
    assert figures(server)["tilesComputed"] == 1


def test_an_abandoned_swing_stops_refining(explore):
    server = explore()
    hours = "size=16&refine=true&t-max=3000&map=lyapunov&tolerance=1e-6&pixel=13,8"
    with send(server, get(f"/api/swing?{hours}")):
        wait_until(lambda: figures(server)["jobs"] == 1)
    wait_until(lambda: figures(server)["jobs"] == 0)


def test_a_crowd_is_told_to_wait_and_quick_requests_are_answered(explore):
    server = explore()
    crowd = [send(server, get(f"/api/tile?{ENDLESS}")) for _ in range(40)]
    replies = [connection.makefile("rb").readline().split()[1] for connection in crowd]
    assert (replies.count(b"200"), replies.count(b"503")) == (24, 16)
    assert statuses(server, get("/api/view")) == [200]
    server.crowd = crowd  # Still waiting when the server is told to stop.
