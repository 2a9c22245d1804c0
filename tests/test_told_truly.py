"""A scene is told as it went: who had a part, who only fell, how late it was, and from where."""

import json
import re

import pytest
from page_support import Browser
from scene_support import Table

from karada.books.scope import Scope
from karada.books.shelf import BOOKS, USUAL_BOOK
from karada.characters.character import Character
from karada.report.text.characters import roster_line
from karada.words.phrase import say

PARTY = {"Bors": "st = 14\ndx = 11", "Tia": "st = 9\ndx = 14", "Wick": "st = 8", "Edda": "st = 11\ndx = 13"}
DROWNED = 'status = "drowned"'
GATE = "Bors+Edda: lift 320kg"
GORGE = "Wick: check dx\nelse fall 2m"
CART = "within 10min\ntogether: haul 120kg 800m cart-2\n"


@pytest.fixture
def sheet(tmp_path):
    def written(**more):
        each = (f'[[character]]\nname = "{name}"\n{PARTY[name]}\n{more.get(name, "")}\n' for name in PARTY)
        (path := tmp_path / "party.toml").write_text("version = 1\n" + "".join(each), "utf-8")
        return path.as_posix()

    return written


@pytest.fixture
def told(karada, sheet):
    def lines(scene, options, **more):
        found = karada.text(f"play - --sheet {sheet(**more)} {options}", stdin=scene).splitlines()
        assert "--why" in options or len(found) <= 12
        return [" ".join(line.split()) for line in found]

    return lines


@pytest.mark.parametrize(
    ("options", "headline", "row"),
    [
        ("--dice 9", "The scene: Done by Bors, Edda", "Tia No part"),
        ("--dice 16", "The scene: Failed by Bors, Edda", "Tia No part"),
        ("--dice 16 --lang ja", "場面: Bors、Eddaが失敗", "Tia 出番なし"),
    ],
)
def test_a_bystander_has_no_part_and_is_not_counted(told, options, headline, row):
    lines = told(GATE, options)
    assert lines[0] == headline and row in lines


def test_a_bystander_has_no_odds_but_keeps_the_rules_outcome(told):
    assert "Tia No part 0 0" in told(GATE, "--odds")
    rolled = json.loads("".join(told(GATE, "--dice 16 --json --why")))
    assert [each["outcome"] for each in rolled["characters"]] == ["failure", "success", "success", "failure"]


def test_a_helper_and_a_passenger_have_a_part(told):
    lines = told("Bors: climb 2m tree carrying Wick helped-by Edda", "--dice 5,5")
    assert lines[0].endswith("Done by Bors, Wick, Edda")


@pytest.mark.parametrize("scene", ["Bors: check dx", "Bors: run 10m carrying Tia"])
def test_the_unconscious_never_succeed(told, scene):
    assert "Tia Drowned" in told(scene, "--seed 1", Tia=DROWNED)
    assert "Tia Drowned 0 0" in told(scene, "--odds", Tia=DROWNED)


@pytest.mark.parametrize("options", ["--odds", "--seed 1"])
@pytest.mark.parametrize(("state", "said"), [(DROWNED, "Bors unconscious"), ("fatigue = 14", "Bors out of")])
def test_a_team_is_told_which_member_stops_it(told, options, state, said):
    text = "\n".join(told(GATE, options, Bors=state))
    assert said in text
    assert "Edda: Drowned" not in text


def test_a_team_that_has_lost_a_member_says_so_at_its_own_step(told):
    scene = f"Bors: check dx\n{GATE}"
    text = "\n".join(told(scene, "--dice 16"))
    assert "with Bors out of the team" in text and "Edda: (2) Lift 320 kg: The target" in text
    assert "may have lost Bors" in "\n".join(told(scene, "--odds"))


@pytest.mark.parametrize(("lang", "said"), [("en", "all fail"), ("ja", "全員失敗")])
def test_none_of_four_is_all_fail(karada, told, sheet, lang, said):
    options = f"--dice 16,16,16,16 --lang {lang}"
    assert told("check dx", options)[0].endswith(said)
    assert karada.text(f"check dx --sheet {sheet()} {options}").splitlines()[0].endswith(said)


def test_ways_of_unlike_lengths_are_told(told):
    assert told("Bors: check dx\nthen check st\nTia: check dx", "--dice 9,9,9")[0].endswith("Bors, Tia")


def test_lateness_is_told_against_the_deadline(karada, told):
    assert "it takes 13 min 20 s: 3 min 20 s more than the 10 min allowed" in "".join(told(CART, "--odds"))
    assert "Time: 13 min 20 s, 3 min 20 s past the 10 min allowed" in told(CART, "--seed 1")
    lines = karada.text("check dx --takes 40s --tries 3 --within 1min --odds").splitlines()
    assert "takes 40 s of the 1 min allowed, leaving 20 s" in "".join(lines) and len(lines) <= 6
    assert "30 s more than the 10 s" in "".join(told("Bors: check dx takes 40s within 10s", "--odds"))


def test_no_time_is_told_where_nobody_is_late(told):
    assert "allowed" not in "".join(told("within 1min\ncheck dx takes 10s", "--odds"))


def test_a_fall_is_not_told_as_clearing_it(told):
    headline, fall, *_ = told(GORGE, "--odds")
    assert headline.endswith("(even if by way of: Fall)") and fall.endswith("Fall 2 m for: Wick 50.0%")
    lines = told(GORGE, "--dice 16,2,2")
    assert "Wick only after a mishap" in lines[0] and "Wick Through, after a mishap (Fall)" in lines
    assert told(GORGE, "--dice 5")[0].endswith("Done by Wick")


def test_the_chance_of_a_fall_counts_the_ways_before_it(told):
    assert told("Wick: check dx\nelse check dx\nelse hit 1", "--odds")[1].endswith("Wick 25.0%")
    assert told("Wick for all: check dx\nelse hit 1", "--odds")[1].endswith(": 50.0%")
    assert "way of" not in told("Wick: check dx\nelse check dx", "--odds")[0]


def test_a_reason_names_its_feat_and_only_those_who_would_try(told):
    river = "Bors: swim 20m carrying Wick\nif drowned anyone: rescue"
    reasons = [line for line in told(river, "--odds --why") if "below 3" in line]
    assert reasons and all("Rescue" in line and "Wick" not in line for line in reasons)
    text = "\n".join(told("Wick for all: check dx\nothers: lift 9000kg", "--odds"))
    assert re.search(r"Tia.*: \(2\) Lift", text) and not re.search(r"Wick.*: \(2\) Lift", text)


def test_a_chase_counts_from_the_quarrys_start(karada):
    chase = "chase 300m --lead 30m --quarry 'Thief ST10' --pursuer 'Tia DX14 HT14'"
    assert "Tia  at 70 m" in karada.text(chase, "--dice", "stop")
    assert "Tia at 70 m" in karada.text(chase, "--dice", 9, "--why")


def test_a_load_in_place_of_a_level_is_no_loss(karada, campaign):
    karada.text("party add 'Edda ST11'")
    karada.text("party set Edda --encumbrance light")
    text = karada.text("party set Edda --load 15kg")
    assert "15 kg" in text and "not set" not in text


def test_the_page_labels_nobody_with_anothers_feat_and_names_a_scene_once(karada, campaign, sheet):
    karada.text("party add", sheet())
    karada.text("scene save Gate --file -", stdin=GATE)
    karada.text("scene play Gate --dice 9")
    page = Browser(campaign)
    assert "Gate: " not in page.get("/log").html.split('id="entries"')[1].split("</summary>")[0]
    cast = page.get("/play?scene=1").html.split('class="cast"')[1].split("</ul>")[0]
    assert (cast.count("No part"), cast.count("(Lift 320 kg)")) == (2, 2)


def test_a_teams_roll_is_asked_for_as_theirs_with_no_stray_comma(karada, campaign):
    table = Table(campaign, karada)
    address = table.begin("play", {"script": "Edda+Finn: check st"}, "Edda", "Finn")
    assert "<small>Edda+Finn together: Check ST</small>" in table.browser().get(address).html


@pytest.mark.parametrize(
    ("given", "said"), [({}, "荷重レベル 無荷"), ({"load": "6kg"}, "装備重量 6kg (無荷)")]
)
def test_a_level_is_not_called_a_weight(given, said):
    assert said in say(roster_line(Scope(BOOKS[USUAL_BOOK], Character(**given))), "ja")


@pytest.mark.parametrize(
    ("scene", "dice", "ending"),
    [
        ("Wick: check dx\nelse Bors: check st", "16,5", "Failure → Bors (for Wick) Check ST: Success"),
        ("Wick: check dx\nelse check ht", "16,5", "Failure → Wick Check HT: Success"),
        ("anyone: check dx", "16,5", "Failure → Tia (for everyone) Check DX: Success"),
        (
            "Tia for all: check dx\nelse all: check ht",
            "16,5,5,5,5",
            "→ Bors, Tia, Wick, Edda Check HT: Success",
        ),
        ("Wick, Tia: check dx", "16,5", "Wick Check DX: Failure"),
    ],
)
def test_a_failure_is_told_with_what_got_them_through(told, scene, dice, ending):
    assert told(scene, f"--dice {dice}")[-1].endswith(ending)
