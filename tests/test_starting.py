"""Starting from any folder, and what is left when a disk is full or a request stops."""

import asyncio
import errno
import json
import os
import runpy
import shutil
import socket
import subprocess
import sys
import threading
import venv
from pathlib import Path

import pytest
import uvicorn
from server_support import client_for
from support import KARADA, NOT_UTF_8, ROOT

from karada.server import patience
from karada.server.application import create_app
from karada.server.guard import Access
from karada.sheets import several


@pytest.fixture
def start(tmp_path):
    """start.py's names, in a folder with a Japanese name and an environment as pip leaves it."""
    folder = tmp_path / "デスクトップ"
    (folder / "src").mkdir(parents=True)
    (folder / "src/found.py").touch()
    venv.create(folder / ".venv")
    (site,) = folder.glob(".venv/[Ll]ib/**/site-packages")
    (site / "_editable_impl_karada.pth").write_text(str(folder / "src"), encoding="utf-8")
    return runpy.run_path(shutil.copy(ROOT / "start.py", folder))


def test_python_starts_from_a_japanese_folder_in_any_locale(start):
    def imports():
        return not subprocess.run(
            [start["PYTHON"], "-c", "import found"], env=os.environ | NOT_UTF_8
        ).returncode

    if sys.version_info < (3, 12):  # later ones try UTF-8 first
        assert not imports()
    start["point_at_the_source"]()
    assert imports()


def test_an_environment_whose_python_is_gone_is_noticed(start, tmp_path):
    assert start["has_its_python"]()
    (start["ENVIRONMENT"] / "pyvenv.cfg").write_text(f"home = {tmp_path / 'gone'}\r\n", encoding="utf-8")
    assert not start["has_its_python"]()


def test_an_update_keeps_the_environment_where_pip_cannot_print_its_folder(start, monkeypatch):
    (site,) = start["ENVIRONMENT"].glob("[Ll]ib/**/site-packages")
    (site / "pip.py").write_text("import sys\nif '-qV' in sys.argv: print(__file__)")
    (start["ROOT"] / "pyproject.toml").touch()
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setattr(venv, "create", lambda *_, **__: pytest.fail("it was made again"))
    start["set_up"](None)
    assert (start["ENVIRONMENT"] / "run.stamp").exists()


def test_a_script_has_its_type_whatever_the_system_says(campaign, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))
    reply = client_for(Access(campaign)).get("/static/karada.js")
    assert reply.headers["content-type"].startswith("text/javascript")


def test_a_full_disk_leaves_the_old_file(karada, party, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder := tmp_path / "out").mkdir()
    (old := folder / "party.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in karada.refusal("export --to toml -o", old)
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("party.toml", "old")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("line", "said", "fatigue"),
    [("tire 1 ドナ", "was recorded", 1), ("run 9m --who ドナ --odds", "Nothing was", 0)],
)
def test_lost_output_says_whether_the_change_was_recorded(karada, party, line, said, fatigue):
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*KARADA, *line.split()], stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert (ran.returncode, ran.stderr.count("\n"), said in ran.stderr) == (2, 1, True)
    assert karada.party()["ドナ"]["fatigue"] == fatigue


def test_too_many_characters_are_refused_before_the_rest_is_read(campaign, monkeypatch):
    read, sources = several.read_sheets, []
    monkeypatch.setattr(several, "read_sheets", lambda text, name: sources.append(name) or read(text, name))
    table = "name,st\n" + "a,10\n" * 500
    sheets = [{"name": f"{n}.csv", "text": table} for n in range(40)]
    reply = client_for(Access(campaign)).post("/api/v1/sheet", json={"sheets": sheets})
    assert (reply.status_code, sources) == (400, ["0.csv", "1.csv"])


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"distance": "9" * 300_000}, 413),
        ({"distance": "9m", "padding": "x" * 300_000, "sheets": [{"name": "a", "text": "ST 9"}]}, 413),
        ({"distance": "9m", "sheets": [{"name": "a", "text": json.dumps({"kind": "character", "data": {"params": [{"label": "ST", "value": "9"}], "iconUrl": "x" * 300_000}})}]}, 200),
    ],
    ids=["a value", "beside sheets", "a sheet"],
)  # fmt: skip
def test_only_sheets_may_make_a_feats_body_large(campaign, body, status):
    reply = client_for(Access(campaign)).post("/api/v1/feats/run", json=body)
    assert reply.status_code == status


@pytest.mark.parametrize(
    ("sent", "reply"),
    [
        (b"POST /api/v1/fe", b""),
        (b"POST /api/v1/say HTTP/1.1\r\nhost: localhost\r\ncontent-length: 99\r\n\r\n{", b"HTTP/1.1 408"),
        (b"POST /roll HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/x-www-form-urlencoded\r\ncontent-length: 99\r\n\r\na", b"HTTP/1.1 408"),
    ],
    ids=["headers", "the API", "the page"],
)  # fmt: skip
def test_a_half_sent_request_times_out(campaign, monkeypatch, sent, reply):
    monkeypatch.setattr(patience, "SECONDS", 0.2)
    config = uvicorn.Config(create_app(Access(campaign)), http=patience.ImpatientProtocol, log_config=None)
    server, listener = uvicorn.Server(config), socket.create_server(("127.0.0.1", 0))
    serving = threading.Thread(target=asyncio.run, args=[server.serve([listener])])
    serving.start()
    try:
        with socket.create_connection(listener.getsockname(), timeout=20) as phone:
            phone.sendall(sent)
            assert phone.makefile("rb").read()[:12] == reply
    finally:
        server.should_exit = True
        serving.join()
