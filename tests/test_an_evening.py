"""A table that goes from scene to scene, with NPCs in them: what each phone and the report then say."""

import re
from fractions import Fraction

import pytest
from page_support import Forms
from scene_support import EDDA, FINN, Table, form_with, player

from karada.app.history import undoing
from karada.app.party import editing
from karada.app.play import live
from karada.app.questions.question import play_for
from karada.app.questions.reading import read_question
from karada.web.play.play_links import scene_link
from karada.words.errors import KaradaError
from karada.words.numbers import duration


@pytest.fixture
def table(campaign, karada):
    return Table(campaign, karada)


def begin(table, text):
    question = read_question("play", {"script": text}, table.context())
    return scene_link(live.start(play_for(question, ""), question.context).play)


def press(table, address, how, member=None, **typed):
    browser = table.browser(player(member)) if member else table.browser()
    screen = browser.post("/play", **form_with(browser.get(address), how), **typed)
    assert screen.status == 200, screen.text
    return screen


def may_undo(table, member):
    return 'id="undo"' in table.browser(player(member)).get("/table").html


def drowns(table, address):
    while not table.context().members()[1].who.status:
        press(table, address, "total", FINN, total=16)


@pytest.mark.parametrize(
    "go_on",
    [
        lambda table, address: press(table, address, "finish"),
        lambda table, address: press(table, address, "total", FINN, total=5),
    ],
)
def test_a_player_cannot_undo_a_roll_that_play_has_gone_on_from(table, go_on):
    press(table, address := begin(table, "check dx"), "total", EDDA, total=5)
    assert may_undo(table, EDDA)
    go_on(table, address)
    assert not may_undo(table, EDDA)
    with pytest.raises(KaradaError, match="a later change rests on it"):
        undoing.undo(table.context(player(EDDA)))
    undoing.undo(table.context())
    undoing.undo(table.context(player(EDDA)))
    with pytest.raises(KaradaError, match="Redo that first"):  # it would log an ending for an open scene
        undoing.redo(table.context(), list_undone(table)[-1])


def test_a_player_cannot_reopen_a_scene_once_the_next_has_begun(table):
    press(table, begin(table, "Edda: check dx"), "total", EDDA, total=5)
    assert may_undo(table, EDDA)
    begin(table, "check ht")
    assert not may_undo(table, EDDA)


def list_undone(table):
    with table.context().opened() as campaign:
        return [entry.stamp for entry in campaign.log.undone()]


def test_the_log_has_only_the_ending_that_luck_left(table):
    editing.change("Edda", {"traits": ["luck"]}, (), table.context())
    press(table, address := begin(table, "Edda: check dx"), "total", EDDA, total=16)
    (failed,) = table.log()
    press(table, address, "luck", EDDA, first=5, second=5)
    (lucky,) = table.log()
    assert re.search("Edda +Failure", failed) and re.search("Edda +Success", lucky)
    undoing.undo(table.context())
    assert table.log() == [failed]


def test_it_is_not_too_late_while_a_rescue_is_being_rolled(table):
    drowns(table, address := begin(table, "Finn: swim 20m\nif drowned Edda: rescue"))
    begin(table, "Finn: check dx")
    assert "Finn has gone under" in table.browser().get(address).text


def test_no_rescue_is_offered_that_cannot_be_tried(table):
    drowns(table, begin(table, "Finn: swim 20m"))
    edda = table.browser(player(EDDA))
    form = form_with(edda.get("/table"), "aid")
    editing.change("Edda", {"st": 8, "swimming": 3}, (), table.context())
    assert "Rescue Finn" not in edda.get("/table").text + table.browser().get("/table").text
    before = table.log()
    assert (edda.post("/play", **form).status != 200, table.log()) == (True, before)


@pytest.mark.parametrize("step", ["check dx", "others: check dx", "together: check st", "anyone: check dx"])
def test_a_named_npc_joins_for_the_lines_that_name_them(table, karada, step):
    text = f"Ogre: hit 0\n{step}"
    joined, alone = (karada.json("play - --odds --exact", stdin=each) for each in (text, step))
    assert [who["name"] for who in joined["characters"]] == ["Edda", "Finn", "Ogre"]
    assert joined["all_succeed"] == alone["all_succeed"]
    begin(table, text)
    assert table.waiting()[0].scene.crowd == (0, 1)


def test_ticking_an_npc_keeps_the_party_in_the_scene(table):
    browser = table.browser()
    (sent,) = (each for each in Forms(browser.get("/scene?script=check+dx")).sent.values() if "who" in each)
    screen = browser.get(f"/scene?script=check+dx&member=3&whole_party={sent['whole_party']}")
    assert re.findall(r'id="member-(\d)"[^>]*checked', screen.html) == ["1", "2", "3"]


def test_a_carrier_sees_their_own_rolls_but_not_an_npc_helpers(table):
    editing.change("Ogre", {"body_weight": "30kg"}, (), table.context())
    address = begin(table, "Edda: swim 20m carrying Ogre helped-by Ogre")
    press(table, address, "total", total=9)
    target = table.waiting()[0].waiting.roll.target
    assert f"3D6<={target}" in press(table, address, "total", EDDA, total=16).text
    press(table, address, "total", EDDA, total=3)
    (told,) = table.log(player(EDDA))
    assert re.findall(r"3D6<=\d+\) > (\d+)", told) == ["16", "3"] and "fatigue 1" in told


@pytest.mark.parametrize(
    "feat",
    [
        "swim 20m",
        "run 300m",
        "climb 5m tree",
        "jump running 1m",
        "march 20km",
        "haul 5kg 20m back",
        "fall 3m",
    ],
)
def test_a_carrier_is_never_told_an_npcs_weight(table, feat):
    editing.change("Ogre", {"body_weight": "37.3kg"}, (), table.context())
    address, phone = begin(table, f"Edda: {feat} carrying Ogre"), table.browser(player(EDDA))
    seen = [phone.get(address).text]
    while table.waiting():
        press(table, address, "total", total=6)
        seen.append(phone.get(address).text)
    seen += [*table.log(player(EDDA)), phone.get("/log").text, phone.get("/table").text]
    assert feat.split()[0] in seen[0].lower()
    assert not re.findall(r"\d\.3 ?kg", " ".join(seen))


def test_a_hoists_target_would_tell_an_npcs_weight(table):
    editing.change("Ogre", {"body_weight": "70kg"}, (), table.context())
    address = begin(table, "Edda: hoist 6m carrying Ogre")
    assert "<=" not in press(table, address, "total", EDDA, total=3).text
    assert "rolled 3" in table.log(player(EDDA))[0]


def test_shed_gear_is_told_in_the_books_units(table, karada):
    karada.text("rules --book gurps4 --save")
    address = begin(table, "Finn: swim 20m shed-to 0")
    for total in 16, 3, 3:
        screen = press(table, address, "total", FINN, total=total)
    assert "Finn is down to 0 lb" in screen.text
    press(table, address, "gear", FINN)
    assert table.context().members()[1].who.load == 0


@pytest.mark.parametrize(
    ("chase", "told"),
    [
        ("quarry: Ogre\npursuers: Edda, Finn\nhead start: 15m\nrun 90m", "Ogre flees Edda, Finn"),
        ("逃亡者: Ogre\n追っ手: Edda\nリード: 15m\nrun 90m", "Ogre flees Edda"),
        ("quarry: Ogre\nhunters: Edda\nrun 90m", 'line 3: "hunters"'),
        ("quarry: Ogre\npursuer: Edda\npursuer: Zed\nlead: 5m\nrun 90m", "line 4: Nobody"),
        ("quarry: Ogre\npursuer: Edda\nlead: lots\nrun 90m", 'line 4: "lots"'),
        ("quarry: Ogre\npursuer: Edda\nlead: 5m\nrun 90m\nswim much", 'line 6: "much"'),
        ("quarry: Ogre\npursuer: Edda\nlead: 5m\nrun 90m\ncheck blorp", 'line 6: "blorp"'),
    ],
)
def test_a_noted_chase_is_read_or_names_the_wrong_line(table, karada, chase, told):
    assert told in karada.run("adventure -", stdin=f"```karada\n{chase}\n```").out


def test_only_a_climber_is_advised_to_haul_from_the_top(table, karada):
    editing.change("Edda", {"st": 20}, (), table.context())
    lead = "Finn: climb 6m cliff"
    texts = [karada.text("play - --odds", stdin=each) for each in (lead, f"Edda: climb 1m ladder\n{lead}")]
    assert ["else Edda: hoist" in text for text in texts] == [False, True]


def test_a_march_is_told_as_people_tell_it(karada):
    assert duration(Fraction(95262), "ja") == "1日2時間30分"
    assert [duration(each, "en") for each in (3599, 8862, 90300)] == [
        "59 min 59 s",
        "2 h 28 min",
        "1 d 1 h 5 min",
    ]
    assert re.search("90 km +tired on arrival", karada.text("march 90km --seed 1 --why"))
