"""Asking for a written scene, or for a feat with others' help, in each front end."""

import re
from fractions import Fraction
from html import unescape
from urllib.parse import urlencode

import pytest
from page_support import Browser
from server_support import client_for, shared

import karada as library
from karada.app.context import Context
from karada.app.questions.asking import answer
from karada.app.questions.question import scene_for
from karada.app.questions.reading import read_question
from karada.app.role import Forbidden, Role
from karada.chat.bot import overhear, pattern_for
from karada.chat.reply import reply_to
from karada.words.errors import KaradaError

SHEET = """\
version = 1
[[character]]
name = "Bors"
st = 14
dx = 11
[[character]]
name = "Tia"
dx = 14
[[character]]
name = "ミオ"
st = 9
"""
# Tia makes 14 or less, or else Bors makes 11 or less.
DOOR, OPENED = "Tia for all: check dx\nelse Bors: check dx\n", 1 - Fraction(5, 54) * Fraction(3, 8)


@pytest.fixture
def sheet(tmp_path):
    (path := tmp_path / "party.toml").write_text(SHEET, "utf-8")
    return path


@pytest.fixture
def table(karada, sheet, campaign):
    karada.text("party add", sheet)
    (ogre := sheet.with_name("ogre.toml")).write_text('version = 1\n[[character]]\nname = "Ogre"\nst = 20\n')
    karada.text("party add --npc", ogre)
    return Context(campaign)


def cast_of(name, context, **values):
    scene = scene_for(read_question(name, values, context))
    return [who.name for who in scene.cast], scene.first_way.players


def test_the_command_plays_a_file_or_standard_input(karada, sheet, tmp_path):
    (path := tmp_path / "door.txt").write_bytes(
        "ティアの場面".encode("cp932").join([b"# ", b"\r\n" + DOOR.encode()])
    )
    odds = karada.json("play --odds --exact --sheet", sheet, path)
    assert odds == karada.json("play - --odds --exact --sheet", sheet, stdin=DOOR)
    assert Fraction(odds["all_succeed"]) == OPENED
    assert [who["name"] for who in odds["characters"]] == ["Bors", "Tia", "ミオ"]


def test_its_cast_is_the_campaigns_players(karada, table):
    assert cast_of("play", table, script="Bors: check st against Ogre")[0] == ["Bors", "Tia", "ミオ"]
    assert cast_of("play", table, script="check st against Tia")[0] == ["Bors", "ミオ"]
    assert "line 2: Bors is not in this scene's cast" in karada.refusal("play - --who Tia", stdin=DOOR)
    assert cast_of("play", table, script="check dx helped-by Ogre")[0] == ["Bors", "Tia", "ミオ", "Ogre"]
    assert re.search('line 2.*Did you mean "Bors"', karada.refusal("play -", stdin="run 9m\nBros: run 9m"))
    assert re.search('line 2.*"stealth"', karada.refusal("play -", stdin="run 9m\ncheck stelth"))
    assert "both sides" in karada.refusal("play -", stdin="Tia: run 9m carrying Tia")
    assert "Bors is named twice" in karada.refusal("play -", stdin="Bors+Bors: lift 9kg")


def test_a_saved_scene_survives_a_rename(karada, why, table, tmp_path, campaign):
    (path := tmp_path / "door.txt").write_text(DOOR)
    karada.text("scene save door --file", path)
    karada.text("party set Tia --name Tiana")
    assert karada.json("scene")["scenes"][0]["values"]["script"].startswith("Tiana for all: check dx\n")
    assert Fraction(karada.json("scene play door --odds --exact")["all_succeed"]) == OPENED
    assert "Tiana for all: check dx" in Browser(campaign).get("/?saved=1").html
    karada.text("party remove Tiana")
    assert "line 1" in karada.refusal("scene play door")


def test_helpers_and_passengers_follow_the_players(table):
    climb = {"height": "4m", "surface": "tree"}
    assert cast_of("climb", table, **climb, who=["ミオ"], belayed_by="Bo", helped_by=["Tia:dx"]) == (
        ["ミオ", "Bors", "Tia"],
        ((0,),),
    )
    assert cast_of("climb", table, **climb, who=["all"], belayed_by="Bors")[1] == ((0,), (1,), (2,))
    assert cast_of("hoist", table, height="4m", who=["all"], carrying="Bors", together=True) == (
        ["Tia", "ミオ", "Bors"],
        ((0, 1),),
    )


def test_a_recorded_roll_charges_the_passenger(karada, why, table):
    karada.text("fall 6m --who Bors --carrying Tia --seed 1")
    assert [name for name, who in karada.party().items() if who["damage"]] == ["Bors", "Tia"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("climb --surface tree --chance 50% --who Tia --belayed-by Bors", "ask for the odds"),
        ("swim 9m --vary load --who Tia --helped-by Bors", "ask for the odds"),
        ("run 9m --who Tia --carrying Tia", "both sides"),
        ("run 9m --who Tia --carrying them", "Give a name"),
        ("run 9m --who all --carrying Tia", "one"),
        ("hoist 4m --who Tia", "carrying"),
        ("chase --leg 'run 9m carrying ミオ' --quarry Tia --pursuer Bors --lead 5m", "in a chase"),
        ("check st --anyone --together", "together"),
    ],
)
def test_what_cannot_be_asked_is_refused(karada, table, line, said):
    assert said in karada.refusal(line)


def test_a_player_may_ask_for_a_hand_but_not_carry(table, campaign):
    def roll(**values):
        given = {"what": "dx", "who": ["Bors"], "seed": 1, **values}
        return answer(read_question("check", given, Context(campaign, role=Role(False, 1))))

    assert roll(helped_by=["Tia"]).rolled
    with pytest.raises(Forbidden):
        roll(carrying="Tia")
    with pytest.raises(KaradaError, match="Ogre"):
        roll(helped_by=["Ogre"])


def test_chat_takes_a_scene_and_helpers(karada, table):
    assert Fraction(reply_to(DOOR + "odds", {"exact": True}, table).data()["all_succeed"]) == OPENED
    for line, command in [
        ("Borsがミオを背負って 登る 4m 木 確率", "climb 4m --surface tree --who Bors --carrying ミオ"),
        ("ミオ check dx helped-by Bors, Tia odds", "check dx --who ミオ --helped-by Bors --helped-by Tia"),
        ("誰かが 判定 敏捷力 確率", "check dx --anyone"),
    ]:
        said = reply_to(line, {}, table).data()
        assert said == karada.json(command, "--odds") | {"text": said["text"]}


def test_the_bot_answers_a_scene_and_its_mistakes_but_not_talk(table):
    for text in (
        "5分以内\n走る 20m\n確率",
        "within 1min\nrun 20m\nodds",
        "anyone: check dx odds",
        DOOR + "odds",
    ):
        assert re.match(pattern_for(table), text)
        assert "%" in overhear(text, table).text
    assert "2行目" in overhear("泳ぐ 30m\nだめなら 残り: 泳ぐ 5m", table).text
    assert overhear("check this\ncheck that", table) is None
    assert overhear("run along now\nthen we can eat", table) is None
    assert overhear("Tia: I have 3 ropes\nBors: good", table) is None


def test_the_api_plays_and_saves_one(table, campaign):
    with client_for(shared(campaign), "master") as client:
        asked = {"odds": True, "exact": True}
        assert (
            Fraction(client.post("/api/v1/play", json={"script": DOOR, **asked}).json()["all_succeed"])
            == OPENED
        )
        assert client.post("/api/v1/scenes/save", json={"scene": "door", "script": DOOR}).is_success
        played = client.post("/api/v1/scenes/play", json={"scene": "door", **asked})
        assert Fraction(played.json()["all_succeed"]) == OPENED


def test_the_page_has_a_box_for_one(table, campaign):
    browser = Browser(campaign)
    assert "<textarea" in browser.get("/?feat=play").html
    assert "96.5%" in browser.get("/?" + urlencode({"feat": "play", "script": DOOR})).text
    wrong = browser.get(
        "/?" + urlencode({"feat": "play", "script": "run 9m\nelse others: run 1m # </textarea>"})
    )
    assert "line 2" in wrong.text
    assert unescape(re.search("<textarea.*?>(.*?)</textarea>", wrong.html, re.DOTALL)[1]).endswith(
        "</textarea>"
    )
    assert browser.post("/roll", feat="play", script="Bors: hit 3").status < 400
    assert [member.who.damage for member in table.members()] == [3, 0, 0, 0]
    helped = browser.get("/?feat=climb&height=4m&surface=tree&member=3&belayed_by-pick=1&helped_by=Tia")
    assert "%" in helped.text
    assert 'aria-invalid="true"' not in helped.html


def test_the_library_takes_text(sheet):
    cast = library.read_characters(sheet)
    assert library.scene_odds(DOOR, cast).all_succeed == OPENED
    rolled = library.roll_scene(DOOR, cast, dice=[15, 12])
    assert {each.outcome for each in rolled.characters.values()} == {"stranded"}
    with pytest.raises(KaradaError, match=r"line 1.*Bors"):
        library.scene_odds("Bros: run 9m", cast)


@pytest.mark.parametrize("how", ["--odds", "--dice 3,3,3,3"])
@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("within 1min\ncheck dx\n# up\nelse climb 5m ladder", "line 4: .*speed"),
        ("run 20m\n\nrun 20m\nthen jump running 1m --run-up 3m", "line 4.*for a high jump only"),
        ("check dx\nelse Bors: run 5km --pace sprint", "line 2, Pace: This book has no rule"),
    ],
)
def test_what_the_book_refuses_names_its_line(karada, table, script, told, how):
    assert re.search(told, karada.refusal(f"play - {how}", stdin=script))


@pytest.mark.parametrize("how", ["--odds", "--seed 1"])
@pytest.mark.parametrize("helper", ["--belayed-by Bors", "--helped-by Bors"])
def test_a_helper_leaves_the_json_its_shape(karada, table, helper, how):
    climb = f"climb 6m --surface tree --who Tia {how}"
    alone, helped = karada.json(climb), karada.json(f"{climb} {helper}")
    assert helped.keys() == alone.keys()
    assert [who.keys() for who in helped["characters"]] == [who.keys() for who in alone["characters"]]


def test_a_hoist_needs_a_passenger(karada):
    assert "--carrying" in karada.refusal("hoist 6m")


@pytest.mark.parametrize(("how", "key"), [("--odds", "mean_time_s"), ("--seed 1", "time_s")])
def test_a_lift_has_a_time_only_if_it_takes_one(karada, how, key):
    assert key not in karada.json(f"lift 100kg {how}")
    assert karada.json(f"lift 100kg --takes 4s {how}")[key] == 4
