"""The page's function, with no server."""

import mimetypes
import re
import subprocess
import sys
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest
from support import DATA, ROOT

from karada.page.exchange import Invitation, Request, Upload
from karada.page.routes import respond


@pytest.fixture
def get(campaign):
    def get(address, **more):
        parts = urlsplit(address)
        return respond(
            Request("GET", parts.path, tuple(parse_qsl(parts.query)), **{"campaign": campaign} | more)
        )

    return get


@pytest.fixture
def post(campaign):
    def post(path, form, **more):
        return respond(Request("POST", path, form=tuple(parse_qsl(form)), **{"campaign": campaign} | more))

    return post


def text(reply):
    return unescape(reply.body.decode())


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_odds_are_the_command_lines(get, karada, lang):
    reply = get("/?feat=swim&distance=200m&swimming=12", lang=lang)
    assert (reply.status, reply.headers) == (
        200,
        {"content-type": "text/html; charset=utf-8", "cache-control": "no-store"},
    )
    assert f'<html lang="{lang}">' in text(reply)
    assert karada.text("swim 200m --swimming 12 --odds --lang", lang).splitlines()[0] in text(reply)


def test_a_fragment_carries_its_address_without_the_token(get):
    reply = get("/?feat=run&distance=300m&token=secret&st=", fragment_only=True)
    assert reply.headers["hx-replace-url"] == "/?feat=run&distance=300m"
    assert "<html" not in text(reply)
    assert '<p id="summary" hx-swap-oob' in text(reply)


def test_another_tab_keeps_the_character(get):
    reply = get("/?feat=swim&distance=9m&st=12&switch=run")
    assert (reply.status, reply.headers["location"]) == (302, "/?feat=run&st=12#chosen")


def test_a_roll_is_the_command_lines(post, karada):
    reply = post("/roll", "feat=swim&distance=400m&swimming=9&seed=11", campaign=None)
    assert karada.text("swim 400m --swimming 9 --seed 11").strip() in text(reply)


def test_real_dice_are_asked_for_until_the_players_stop(get, post):
    run = "feat=run&distance=400m"
    assert 'name="dice" value=""' in text(post("/roll", f"{run}&how=hand"))
    assert 'name="dice" value="15"' in text(post("/roll", f"{run}&how=next&total=15"))
    slip = post("/roll", f"{run}&how=next&dice=15&total=19")
    assert (slip.status, 'name="dice" value="15"' in text(slip)) == (400, True)
    stopped = text(post("/roll", f"{run}&how=stop&dice=15"))
    go_on = re.search(r'class="button primary" href="([^"]*)"', stopped)[1]
    assert dict(parse_qsl(urlsplit(go_on).query))["fatigue"] == "1"
    assert get(go_on).status == 200


def test_an_upload_joins_the_party_and_comes_back_as_a_download(get, post, karada):
    sheet = Upload("files", "party.csv", (DATA / "typed/party_excel.csv").read_bytes())
    assert post("/party", "action=add", uploads=(sheet, Upload("files", "", b""))).status == 200
    post("/party", "action=hurt&points=3&who=ドナ&who=アキラ")
    assert [name for name, who in karada.party().items() if who["damage"] == 3] == ["アキラ", "ドナ"]
    file = get("/export?to=toml&who=ドナ")
    assert file.headers["content-disposition"] == "attachment; filename*=UTF-8''%E3%83%89%E3%83%8A.toml"
    assert file.body.decode().strip() == karada.text("export --to toml --who ドナ").strip()


def test_the_invitation_is_shown_as_it_was_handed_in(get):
    invited = text(get("/party", invitation=Invitation("http://table.test/?token=t", '<svg id="code"/>')))
    assert '<div class="qr"><svg id="code"/></div>' in invited
    assert 'data-copy="http://table.test/?token=t"' in invited
    assert 'class="qr"' not in text(get("/party"))


@pytest.mark.parametrize(
    "address",
    ["/party", "/party/", "/log", "/log.md", "/member?who=ドナ", "/export?to=toml", "/card?who=all"],
)
def test_the_campaign_is_only_for_a_caller_who_has_it(get, party, address):
    assert [get(address).status, get(address, campaign=None).status] == [200, 403]


def test_errors_are_pages(get, post, campaign):
    missing, wrong_method = get("/nowhere"), post("/log", "")
    assert (missing.status, "There is nothing at this address." in text(missing)) == (404, True)
    assert (wrong_method.status, wrong_method.headers["allow"]) == (405, "GET")
    mistyped = get("/?feat=run&distance=5kg")
    assert (mistyped.status, 'value="5kg"' in text(mistyped)) == (400, True)
    assert respond(Request("GET", "/", (("feat", "run"), ("distance", "\ud800")))).status == 400
    campaign.write_text("damaged, and no campaign at all")
    damaged = get("/party")
    assert (damaged.status, 'role="alert"' in text(damaged)) == (409, True)


@pytest.mark.parametrize(
    ("name", "content_type"),
    [
        ("karada.js", "text/javascript; charset=utf-8"),
        ("vendor/htmx.min.js", "text/javascript; charset=utf-8"),
        ("karada.css", "text/css; charset=utf-8"),
        ("icon.svg", "image/svg+xml"),
    ],
)
def test_static_files_ignore_the_systems_types(get, monkeypatch, name, content_type):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, "." + name.rpartition(".")[2], "text/plain")
    content = (ROOT / "src/karada/page/static" / name).read_bytes()
    reply, head = get(f"/static/{name}"), respond(Request("HEAD", f"/static/{name}"))
    assert (reply.headers["content-type"], reply.body) == (content_type, content)
    assert (head.headers["content-length"], head.body) == (str(len(content)), b"")


@pytest.mark.parametrize("name", ["", "vendor", "missing.js", "../routes.py", "..\\routes.py", "a\0"])
def test_only_the_static_files_are_sent(get, name):
    assert get(f"/static/{name}").status == 404


def test_the_page_loads_no_server(campaign, party):
    program = """
import sys
from pathlib import Path
from karada.page.exchange import Request
from karada.page.routes import respond
for path in ("/", "/party", "/log", "/rules", "/card", "/static/karada.js"):
    assert respond(Request("GET", path, campaign=Path(sys.argv[1]))).status == 200, path
assert respond(Request("POST", "/roll")).status == 200
print(*sys.modules)
"""
    loaded = subprocess.run(
        [sys.executable, "-c", program, campaign], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"jinja2", "litestar", "uvicorn", "segno", "ifaddr", "karada.server"} & set(loaded) == {"jinja2"}
