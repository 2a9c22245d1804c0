"""Sheets of one line and chat sentences, as a game master jots them down."""

import pytest
from page_support import Browser

from karada.app.context import Context
from karada.chat.bot import overhear
from karada.language.scripts import read_script
from karada.sheets.reading import read_sheets

PARTY = ["Brom", "Father Odo", "剛田", "宗庵", "山賊の頭"]


@pytest.fixture
def party(karada):
    karada.text("party add -", stdin="Name,ST\n" + "\n".join(f"{name},12" for name in PARTY))


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("Ida: ST 11, DX 12, Fit. Weight 140 lbs, load 30 lbs.", {"traits": {"fit": 1}, "body_weight": 70}),
        ("Ida: Fit, ST 11, DX 12", {"name": "Ida", "traits": {"fit": 1}}),
        ("Ogre: ST 10, DX 10, HT 10, weight 1,200 lbs", {"body_weight": 600, "load": None}),
        ("Ogre: ST 20, DX 10, club, weight 8 lbs", {"body_weight": None}),
        ("- Ida: ST 9, DX 9. 120 lbs, carries 20 lbs.", {"name": "Ida", "body_weight": 60, "load": 10}),
        ("• Ida: ST 9, DX 9. She is shy. Stealth-12.", {"name": "Ida", "other_skills": {"Stealth": 12}}),
        ("Max ST 12 DX 11 HT 10", {"name": "Max", "st": 12}),
        ("- 盗賊の頭 体力12 敏捷力12 生命力11", {"name": "盗賊の頭", "st": 12}),
        ("Ida\nST 10\nLifting ST 2, DX 11", {"st": 10}),
        ("- Ida: ST 9, DX 9\n  - Carried: about 3 kg\n  - Climbing-12", {"climbing": 12}),
    ],
)
def test_a_sheet_of_one_line(line, values):
    (sheet,) = read_sheets(line, "sheet")
    assert {name: getattr(sheet.character, name) for name in values} == values


@pytest.mark.parametrize(
    "text", ["- Ida: ST 9, DX 9\n- Rat: Climbing-14", "・剛田 体力9 敏捷力9\n・子ども 体重25kg 登攀14"]
)
def test_the_next_item_is_someone_else(text):
    (sheet,) = read_sheets(text, "sheet")
    assert (sheet.character.climbing, sheet.character.body_weight) == (None, None)
    assert text.splitlines()[1] in sheet.warnings[0].say("en")


def test_the_review_shows_what_was_skipped_in_closed_rows(campaign):
    sheets = "Ida: ST 9, DX 9, weight 300\nOdo: ST 9, DX 9. Cannot swim.\n宗庵 体力8 敏捷力9 泳げない"
    text = Browser(campaign).post("/party", action="add", sheets=sheets).text
    assert all(f"Skipped: {words}" in text for words in ("weight", "Cannot swim", "泳げない"))


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Brom lifts the 200 lb beam.", "lift 200lb --who Brom"),
        ("Everyone swims 20 yards", "swim 20yd --who all"),
        ("Brom climbs a 30-foot stone wall at -2", "climb 30ft --surface cliff --modifier -2 --who Brom"),
        ("Brom throws a 2 lb rock at Odo 10 yards", "throw 2lb 10yd --who Brom"),
        ("Brom carries Odo 30 yards", "run 30yd --who Brom --carrying Odo"),
        ("Brom carries Odo for 2 miles", "march 2mi --who Brom --carrying Odo"),
        ("Brom hauls Odo up 30 ft", "hoist 30ft --who Brom --carrying Odo"),
        ("剛田 もう一回登る 12m ロープ", "climb 12m --surface rope-up --who 剛田"),
        ("剛田が山賊の頭に石を投げる 1kg 20m", "throw 1kg 20m --who 剛田"),
        ("剛田が宗庵を30m運ぶ", "run 30m --who 剛田 --carrying 宗庵"),
    ],
)
def test_chat_takes_a_sentence(karada, party, line, command):
    assert karada.json(command, "--odds").items() <= karada.json("say", f"{line} odds").items()


def test_a_scene_carries_a_member():
    assert read_script("Brom: carry Odo 30 yards", PARTY) == read_script(
        "Brom: run 30 yards carrying Odo", PARTY
    )


@pytest.mark.parametrize(
    ("line", "blamed"),
    [
        ("Brom lfit 500 lbs", '"lfit" is not known'),
        ("Brom quickly lifts 100 lbs", '"quickly" is not a word that Lift takes'),
        ("剛田 こっそり登る 12m ロープ", "「こっそり」は「登る」では"),
        ("山道を15km歩く", "「山道」は「行軍」では"),
        ("剛田が5mの木から飛び降りる", "は「落ちる」では"),
        ("山賊の頭が踊る 10m", "「踊る」"),
        ("Brom lifts Odo 170 lbs", "Name only those who act"),
        ("Brom: drag Odo 10 yards", "Name only those who act"),
        ("剛田が10mの崖をロープで登る", "登る場所: "),
        ("剛田が宗庵を持ち上げる 55kg", "名前は行う人だけ"),
    ],
)
def test_an_error_blames_the_word_that_is_wrong(karada, party, line, blamed):
    assert blamed in karada.refusal("say", line)


def test_the_bot_rolls_no_sentence_that_is_about_nobody(party, campaign):
    assert overhear("runs 5 km.", Context(campaign)) is None
    assert "Brom" in overhear("Brom runs 50 m.", Context(campaign)).text


def test_a_limit_quotes_what_was_typed(karada):
    assert '"600mi" is past the limit' in karada.refusal("swim 600mi --book gurps4")
