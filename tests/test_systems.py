"""What Windows and macOS do otherwise than Linux. Each test runs on all three."""

import asyncio
import json
import os
import re
import socket
import subprocess
from types import SimpleNamespace

import ifaddr
import pytest
from server_support import client_for, shared
from support import KARADA, NOT_UTF_8

from karada.server import listening, network
from karada.words.errors import KaradaError

VIRTUAL, HOTSPOT, HOME = "192.168.56.1", "172.20.10.2", "192.168.0.7"


def redirected(line):
    return subprocess.run([*KARADA, *line.split()], env=os.environ | NOT_UTF_8, capture_output=True)


def test_redirected_text_is_utf_8_under_any_code_page(karada, party):
    karada.text("tire 1 ドナ")
    assert "ドナ" in redirected("log --markdown").stdout.decode()
    assert "ドナ" in redirected("party").stdout.decode()
    assert "エラー" in redirected("swim --lang ja").stderr.decode()


def test_redirected_json_reads_the_same_in_the_code_page(party):
    assert json.loads(redirected("party --json").stdout.decode("cp932"))["characters"][0]["name"] == "アキラ"


def test_a_reader_that_has_had_enough_is_no_error():
    with subprocess.Popen([*KARADA, "rules"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


def test_the_server_runs_on_the_selector_loop(campaign, monkeypatch):
    loops = []

    async def serve(_server, sockets):
        loops.append(asyncio.get_running_loop())
        sockets[0].close()

    monkeypatch.setattr("uvicorn.Server.serve", serve)
    monkeypatch.setattr("uvicorn.Config.get_loop_factory", lambda _: pytest.fail("the system's own loop"))
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    listening.Server(None, 0, campaign, [], "en").run(open_browser=False)
    assert [type(loop) for loop in loops] == [asyncio.SelectorEventLoop]


def test_a_sample_left_by_a_closed_window_goes_at_the_next_start(campaign, monkeypatch, tmp_path):
    cache, served = tmp_path / "cache", []
    monkeypatch.setattr(listening, "user_cache_path", lambda *_, **__: cache)
    monkeypatch.setattr(listening, "create_app", served.append)
    with network.listen("127.0.0.1", 0) as listener:
        monkeypatch.setattr(listening, "listen", lambda *_: listener)
        listening.Server(None, 0, campaign, [], "en")
        assert not cache.exists()
        gm = client_for(shared(campaign, samples=served[0].samples), "master")
        assert "Edda" in gm.get("/sample-en/notes").text
        assert list(cache.glob("*/en.sqlite3"))
        listening.Server(None, 0, campaign, [], "en")
    assert list(cache.iterdir()) == []


@pytest.mark.parametrize("second", ["127.0.0.1", "0.0.0.0"])
def test_a_private_server_keeps_its_port_where_two_addresses_may_share_one(monkeypatch, second):
    class Sharing(socket.socket):
        def bind(self, address):
            super().bind(("127.0.0.1", 0) if address[0] == "0.0.0.0" else address)

    monkeypatch.setattr(socket, "socket", Sharing)
    with network.listen("127.0.0.1", 0) as first, pytest.raises(KaradaError) as refused:
        network.listen(second, first.getsockname()[1])
    assert "--port" in refused.value.message("en")


def test_the_port_is_held_exclusively_where_the_system_can(monkeypatch):
    exclusive = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_KEEPALIVE)  # or a harmless stand-in
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", exclusive, raising=False)
    with network.listen("127.0.0.1", 0) as listener:
        assert listener.getsockopt(socket.SOL_SOCKET, exclusive)
        assert not listener.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


@pytest.mark.parametrize(
    ("routed", "offered"),
    [
        (HOTSPOT, [HOTSPOT, HOME, VIRTUAL]),
        (VIRTUAL, [VIRTUAL, HOME, HOTSPOT]),
        (None, [HOME, HOTSPOT, VIRTUAL]),
    ],
)
def test_the_default_routes_address_is_first_and_nothing_is_sent_to_find_it(monkeypatch, routed, offered):
    class CannotSend:
        def __init__(self, type):
            assert type == socket.SOCK_DGRAM  # a stream would send as it connects

        def __enter__(self):
            return SimpleNamespace(connect=self.connect, getsockname=lambda: (routed, 50000))

        def __exit__(self, *_):
            pass

        def connect(self, _address):
            if not routed:
                raise OSError("Network is unreachable")

    ips = [ifaddr.IP(each, 24, "") for each in ("127.0.0.1", VIRTUAL, "169.254.3.4", HOTSPOT, HOME)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    monkeypatch.setattr(socket, "socket", CannotSend)
    assert network.own_addresses() == offered


def test_the_other_addresses_are_a_tap_away(campaign, party):
    links = tuple(f"http://{each}:8000/?token=players" for each in (HOTSPOT, VIRTUAL))
    page = client_for(shared(campaign, invitations=links), "master").get("/table").text
    shown, folded = page.split('<details id="invitation"')[1].split("</details>")[0].split("<details")
    assert [re.findall('data-copy="(.*?)"', part) for part in (shown, folded)] == [[link] for link in links]
    assert f"<summary>{VIRTUAL}:8000</summary>" in folded
    assert "<svg" in folded
