"""The page's function, with no server."""

import mimetypes
import re
import subprocess
import sys
from html import unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from support import DATA, ROOT

from karada.books.shelf import BOOK, BOOKS
from karada.page.exchange import Invitation, Request, Upload
from karada.page.routes import respond
from karada.scenes.play_form import pack, unpack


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
    stopped = post("/roll", f"{run}&how=stop&dice=15")
    assert "FP 9" in text(get(go_on(stopped)[0]))


def hidden(reply):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', text(reply)))


def go_on(reply):
    return re.findall(r'href="(/resume[^"]*)"', text(reply))


@pytest.fixture
def press(post):
    """A button on the screen that a reply shows."""

    def press(reply, how, **typed):
        form = hidden(reply) | {"how": how, **typed}
        return post("/resume" if "pause" in form else "/roll", urlencode(form))

    return press


def from_here(karada, command):
    return karada.text(command, "--odds").splitlines()[0].partition("from here: ")[2]


def test_a_carried_pause_keeps_its_height(get, post, press, karada):
    asked = post("/roll", "feat=climb&height=50m&surface=mountain&climbing=12&how=hand", campaign=None)
    (address,) = go_on(press(press(asked, "next", total=10), "stop"))
    waiting = get(address, campaign=None)
    assert f"From here: {from_here(karada, 'resume ' + address.partition('=')[2])}" in text(waiting)
    assert "47D6" in text(press(waiting, "next", total=16))


@pytest.mark.parametrize(
    "question",
    [
        "feat=run&distance=400m&who=ドナ",
        "feat=run&distance=400m&who=ドナ&who=アキラ",
        "feat=lift&weight=300kg&who=ドナ&who=アキラ&together=on",
        "feat=route&legs=run 300m%0Aswim 50m&who=ドナ",
        "feat=chase&distance=400m&lead=50m&quarry=アキラ&pursuer=ドナ",
    ],
)
def test_pausing_at_every_roll_costs_what_playing_through_does(get, post, press, karada, party, question):
    def to_the_end(reply):
        while "field-total" in text(reply):
            reply = press(reply, "next", total=13)
            assert reply.status == 200

    to_the_end(post("/roll", f"{question}&how=hand"))
    straight = karada.party()
    karada.text("undo")
    assert karada.party() != straight
    reply = post("/roll", f"{question}&how=hand")
    while "field-total" in text(reply):
        reply = press(reply, "stop")
    assert go_on(reply) == go_on(get("/party")) != []
    assert "/party#pauses" in text(get("/"))
    while addresses := go_on(get("/party")):
        if "field-total" in text(reply := press(get(addresses[0]), "next", total=13)):
            press(reply, "stop")
    assert karada.party() == straight
    assert "/party#pauses" not in text(get("/"))


def test_a_sheet_edited_meanwhile_rewrites_no_roll(post, press, karada, party):
    asked = press(post("/roll", "feat=run&distance=400m&who=アキラ&how=hand"), "next", total=15)
    karada.text("party set アキラ --name Akira --ht 18")
    karada.text("tire 2 Akira")
    press(asked, "stop")
    assert karada.party()["Akira"]["fatigue"] == 3


def test_a_total_is_taken_back_even_if_it_ended_the_feat(post, press, karada, party):
    asked = post("/roll", "feat=run&distance=200m&who=アキラ&how=hand")
    assert 'value="back"' not in text(asked)
    ended = asked
    while "field-total" in text(ended):
        last, ended = ended, press(ended, "next", total=16)
    assert karada.party()["アキラ"]["fatigue"] > 0
    assert hidden(press(ended, "back"))["round"] == hidden(last)["round"]
    assert karada.party()["アキラ"]["fatigue"] == 0
    assert press(ended, "back").status == 400  # and the party's arrival is not undone
    assert len(karada.party()) == 4


def test_a_change_is_weighed_applied_and_kept(get, post, press, karada, party):
    karada.text("party set ドナ --load 30kg --swimming 12")
    waiting = get(go_on(post("/roll", "feat=swim&distance=200m&who=ドナ&how=stop"))[0])
    weighed = press(waiting, "compare", new_load="0kg")
    with_it, without = from_here(karada, "resume ドナ --load 0kg"), from_here(karada, "resume ドナ")
    assert with_it != without
    assert (with_it in text(weighed), without in text(weighed)) == (True, True)
    assert hidden(weighed)["round"] == hidden(waiting)["round"]
    slip = press(waiting, "apply", new_load="2m")
    assert (slip.status, 'aria-describedby="error-new_load" aria-invalid' in text(slip)) == (400, True)
    applied = press(waiting, "apply", new_load="0kg", keep_load="on")
    assert f"From here: {with_it}" in text(applied)
    assert hidden(press(applied, "back"))["round"] == hidden(waiting)["round"]
    press(applied, "stop")
    assert karada.party()["ドナ"]["load_kg"] == 0


def test_a_pause_is_abandoned_or_taken_up_once(get, post, press, karada, party):
    waiting = get(go_on(post("/roll", "feat=run&distance=400m&who=アキラ&dice=15&how=stop"))[0])
    abandoned = press(waiting, "abandon")
    assert (karada.party()["アキラ"]["fatigue"], go_on(get("/party"))) == (0, [])
    assert press(press(abandoned, "undo"), "rest").status == 200
    charged = karada.party()
    assert (press(waiting, "rest").status, karada.party()) == (400, charged)


def test_odds_that_take_long_are_left_out(post):
    asked = post("/roll", "feat=swim&tread=7d&swimming=14&fp=200&hp=200&how=hand")
    assert (asked.status, "field-total" in text(asked), "From here" in text(asked)) == (200, True, False)


@pytest.mark.parametrize("damage", [{"members": [1, 2]}, {"pause": "x"}, {"play": {}}, {"taken_up_at": []}])
def test_a_damaged_round_charges_nothing(post, press, karada, party, damage):
    asked, before = (
        post("/roll", "feat=run&distance=400m&who=アキラ&dice=15&how=next&total=15"),
        karada.party(),
    )
    form = unpack(hidden(asked)["round"])
    form["goes"][0] |= damage
    assert (press(asked, "stop", round=pack(form)).status, karada.party()) == (400, before)


def test_the_book_is_offered_when_there_are_several(get, post, karada, monkeypatch):
    assert ('name="book"' in text(get("/rules"))) == (len(BOOKS) > 1)
    monkeypatch.setitem(BOOKS, "toy", BOOKS["page"].but("toy", switches=frozenset({"overload"})))
    monkeypatch.setitem(BOOK.kind.keys, "toy", "book.page")
    saved = text(post("/rules", "book=toy&drowning=per-roll&overload=fatigue"))
    assert set(re.findall(r'type="radio" name="(\w+)"', saved)) == {"book", "overload"}
    assert 'value="toy" checked' in saved
    assert karada.json("rules")["book"] == "toy"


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
