"""A scene's screen and its buttons."""

import re
from html import unescape

import pytest
from page_support import Browser
from scene_support import EDDA, FINN, SWIM, Table, form_with, player

from karada.scenes.stored import pack, unpack
from karada.web.play import in_play

RUN = {"distance": "600m"}


@pytest.fixture
def table(campaign, karada):
    return Table(campaign, karada)


def press(browser, screen, how, **typed):
    return browser.post("/play", **form_with(screen, how), **typed)


def copied(screen):
    return unescape(re.search('data-copy="([^"]*)"', screen.html)[1])


def asks(screen):
    return re.findall(r'<h2 id="who-\w+">(\w+)', screen.html)


def from_here(karada, line):
    return " ".join(karada.text(f"{line} --odds").splitlines()[0].partition("from here: ")[2].split())


def test_each_seat_is_asked_for_its_own_rolls(table, karada):
    address = table.begin("swim", SWIM, "Edda", "Finn", "Ogre")
    finn = table.browser(player(FINN)).get(address)
    assert asks(table.browser().get(address)) == ["Edda", "Finn", "Ogre"]
    assert (asks(finn), "Ogre" in finn.html, "Edda" in finn.text) == (["Finn"], False, True)
    assert f"From here: {from_here(karada, 'resume Finn')}" in finn.text
    assert 'method="post"' not in table.browser(player(0)).get(address).html
    (listed,) = in_play.scenes(table.visit(player(FINN)))
    assert (listed.address, listed.waiting_for, listed.mine) == (address, ["Edda", "Finn"], True)
    assert [each.who for each in in_play.prompts(table.visit(player(FINN)))] == ["Finn"]


def test_a_secret_scene_looks_like_none(table):
    address, edda = table.begin("swim", SWIM, "Edda", secret=True), table.browser(player(EDDA))
    secret, missing = edda.get(address), edda.get("/play?scene=99")
    assert (secret.status, secret.text) == (missing.status, missing.text)
    assert in_play.scenes(table.visit(player(EDDA))) == []


def test_a_second_tap_changes_nothing_and_says_so(table):
    gm = table.browser()
    screen = gm.get(table.begin("run", RUN, "Edda", "Finn"))
    press(gm, screen, "stop")
    again = press(gm, screen, "stop")
    assert (again.address, "already done" in again.text) == (screen.address, True)
    assert [table.part(each).is_stopped for each in (EDDA, FINN)] == [True, False]


def test_a_total_has_its_true_range(table):
    gm = table.browser()
    screen = gm.get(table.begin("run", RUN, "Edda"))
    slip = press(gm, screen, "total", total="19")
    assert (slip.status, "3 to 18" in slip.text, 'value="19"' in slip.html) == (400, True, True)
    assert "aria-invalid" in press(gm, screen, "total", total="").html
    assert "> 16 >" in press(gm, screen, "total", total=" １６ ").text
    fall = gm.get(table.begin("fall", {"height": "4m"}, "Finn"))
    dice = table.part(FINN).waiting.roll.dice
    assert (dice != 3, f'placeholder="{dice}-{6 * dice}"' in fall.html) == (True, True)


def test_the_last_roll_shows_its_result_and_can_be_undone(table):
    finn = table.browser(player(FINN))
    screen = finn.get(table.begin("swim", SWIM, "Edda", "Finn"))
    while asks(screen):
        screen = press(finn, screen, "total", total="17")
    card = screen.html.partition('id="cards"')[2].partition('id="drawn"')[0]
    assert ("drowned" in card.lower(), "feat=rescue" in card) == (True, False)
    stamp = re.search(r'name="stamp" value="([^"]*)"', screen.html)[1]
    assert asks(finn.post("/undo", stamp=stamp, **{"from": screen.address})) == ["Finn"]
    assert table.context().members()[1].who.status is None


def test_going_on_is_the_main_button_of_a_stopped_part(table):
    gm = table.browser()
    screen = press(gm, gm.get(table.begin("run", RUN, "Edda")), "total", total="16")
    stopped = press(gm, screen, "stop")
    assert re.findall(r'class="primary[^>]*value="(\w+)"', stopped.html) == ["go_on"]
    assert "karada " not in stopped.text + "".join(table.log())
    assert "> 16 >" in press(gm, stopped, "go_on").text
    assert table.fatigue()[0] == 1


def test_dropping_gear_is_weighed_in_the_address_and_can_be_kept(table, karada):
    climb = {"height": "6m", "surface": "tree"}
    address, finn = table.begin("climb", climb, "Finn"), table.browser(player(FINN))
    weighed = finn.get(f"{address}&pause={table.pause(FINN)}&load=0kg")
    with_it, without = from_here(karada, "resume Finn --load 0kg"), from_here(karada, "resume Finn")
    assert (with_it != without, with_it in weighed.text, without in weighed.text) == (True, True, True)
    assert 'name="modifier"' not in weighed.html
    slip = press(finn, weighed, "change", load="2m")
    assert (slip.status, "aria-invalid" in slip.html, 'value="2m"' in slip.html) == (400, True, True)
    dropped = press(finn, weighed, "change", load="0kg", keep_load="on")
    assert (f"From here: {with_it}" in dropped.text, table.context().members()[1].who.load) == (True, 0)
    assert "The sheet still has" in press(finn, dropped, "back").text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("feat", "values", "who", "line"),
    [
        ("swim", SWIM, ["Edda", "Finn"], "swim 200m --who Edda --who Finn"),
        ("swim", SWIM | {"swimming": "9"}, [], "swim 200m --swimming 9"),
        (
            "lift",
            {"weight": "260kg", "together": True},
            ["Edda", "Finn"],
            "lift 260kg --who Edda --who Finn --together",
        ),
        (
            "chase",
            RUN | {"lead": "30m", "quarry": "Edda", "pursuer": "Ogre"},
            [],
            "chase 600m --lead 30m --quarry Edda --pursuer Ogre",
        ),
    ],
)
def test_one_tap_gives_the_command_lines_text(table, karada, feat, values, who, line, seed):
    address = table.begin(feat, values | {"seed": seed}, *who, by_hand=False)
    screen = table.browser().get(address)
    if "scene" in address:
        karada.text("undo")
    printed = karada.text(f"{line} --seed {seed}").splitlines()
    assert copied(screen).splitlines() == [
        each for each in printed if not each.lstrip().startswith("karada ")
    ]


def test_with_no_link_the_address_carries_the_roll_and_its_faces(table):
    visitor = Browser(None)
    screen = visitor.get(table.begin("run", RUN))
    thrown = press(visitor, screen, "throw")
    (faces,) = set(re.findall(r"\[\d,\d,\d\]", thrown.text))
    assert faces in visitor.get(thrown.address).text
    assert press(visitor, thrown, "back").address == screen.address
    assert faces in press(visitor, thrown, "rest").text
    assert table.log() == []


@pytest.mark.parametrize(
    "damage", [{"moves": [[0, 9, "111"]]}, {"steps": []}, {"seed": "x"}, {"moves": 3}, {"place": 1}]
)
def test_a_damaged_address_is_refused(table, damage):
    code = table.begin("run", RUN).partition("=")[2]
    screen = Browser(None).get(f"/play?code={pack(unpack(code) | damage)}")
    assert (screen.status, "cannot be read" in screen.text) == (400, True)


def test_odds_that_take_long_are_left_out(table):
    screen = table.browser().get(table.begin("swim", {"tread": "7d", "swimming": 14, "fp": 200, "hp": 200}))
    assert (screen.status, 'name="total"' in screen.html, "From here" in screen.text) == (200, True, False)


def test_a_party_in_flight_is_played_and_drawn(table):
    values = RUN | {"lead": "20m", "quarry": "Edda, Slow move1", "pursuer": "Guard move3"}
    address, gm = table.begin("chase", values), table.browser()
    while asks(screen := gm.get(address)):
        press(gm, screen, "total", total="5")
    for seen in screen, table.browser(player(EDDA)).get(address):
        assert "Slow caught by Guard at 10 m; Edda safe by" in seen.text
        assert seen.html.count("<polyline") == 2


def test_no_screen_of_a_chase_gives_players_an_npcs_numbers(table):
    values = RUN | {"lead": "100m", "quarry": "Edda", "pursuer": "Ogre, ST12 DX19 HT19"}
    address, gm, edda = table.begin("chase", values), table.browser(), table.browser(player(EDDA))
    seen = [edda.get(address)]
    while asks(screen := gm.get(address)):
        press(gm, screen, "total", total="9")
        seen += [edda.get(address), edda.get("/")]
    secrets = re.compile(r"DX ?19|<=1[79]\b|\b1[79] or less|/23\b|code=")
    assert secrets.search(screen.text)
    assert [
        secrets.findall(unescape(each.html)) for each in seen if secrets.search(unescape(each.html))
    ] == []
    assert (any(asks(each) for each in seen), {each.status for each in seen}) == (True, {200})


def test_the_game_master_finishes_or_abandons_a_whole_scene(table):
    gm = table.browser()
    screen = press(gm, gm.get(table.begin("run", RUN, "Edda", "Finn")), "total", total="16")
    assert 'value="abandon"' not in table.browser(player(EDDA)).get(screen.address).html
    press(gm, screen, "abandon")
    assert (table.waiting(), table.fatigue()) == ([], [0, 0, 0])
    screen = gm.get(table.begin("run", RUN, "Edda", "Finn"))
    assert "of 2" in copied(press(gm, screen, "finish"))
    paid = table.fatigue()
    assert (press(gm, screen, "finish").status, table.fatigue()) == (400, paid)


def test_a_climbs_card_keeps_to_the_unit_of_its_height(campaign, karada):
    table = Table(campaign, karada)
    karada.text("rules --save --book gurps4")
    screen = table.browser().get(table.begin("climb", {"height": "30ft", "surface": "cliff"}, "Edda"))
    assert set(re.findall(r"\d (ft|yd)\b(?!/)", screen.text)) == {"ft"}
