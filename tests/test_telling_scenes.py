"""How a written scene, a passenger and advice are told."""

import json
import shlex
from fractions import Fraction

import pytest
from support import ROOT

from karada.app.context import Context
from karada.app.history import log_entries
from karada.app.role import Role
from karada.scenes.solving import cast

PARTY = """version = 1
[[character]]
name = "Bors"
st = 14
dx = 11
climbing = 14
[[character]]
name = "Tia"
dx = 14
climbing = 12
traits = ["luck"]
[[character]]
name = "Wick"
st = 9
climbing = 10
"""
WALL = "Bors for all: climb 6m --surface tree\nothers: climb 6m --surface cliff\n"


@pytest.fixture
def sheet(tmp_path):
    (path := tmp_path / "party.toml").write_text(PARTY, "utf-8")
    return f"--sheet {path.as_posix()}"


@pytest.fixture
def play(tmp_path, sheet):
    def line(text):
        (path := tmp_path / "wall.txt").write_text(text, "utf-8")
        return f"play {path.as_posix()} {sheet}"

    return line


def test_odds_say_where_it_goes_wrong_and_for_whom(karada, why, play):
    line = play("check dx\nWick: check iq -2")
    odds = karada.json(line, "--odds", "--exact")
    wrong = {(each["step"], each["name"]): Fraction(each["chance"]) for each in odds["goes_wrong"]}
    assert wrong == {
        (1, "Bors"): Fraction(3, 8),
        (1, "Tia"): Fraction(5, 54),
        (1, "Wick"): Fraction(1, 2),
        (2, "Wick"): Fraction(1, 2) * Fraction(20, 27),
    }
    text = karada.text(line, "--odds")
    assert "all succeed 7.4%" in text.splitlines()[0]
    assert "Wick Failure 50.0%; Bors Failure 37.5%" in text


def test_lateness_is_told_at_the_end(karada, why, play):
    line = play("within 5s\nWick: check dx --takes 10s")
    late = {"step": None, "name": "Wick", "outcome": "late", "chance": 0.5}
    assert late in karada.json(line, "--odds")["goes_wrong"]
    assert "past the 5 s allowed" in karada.text(line, "--dice", "5")


@pytest.mark.parametrize(("scene", "said"), [("hit 1", "over 99%"), ("lift 9000kg", "under 1%")])
def test_an_estimate_says_so_and_is_never_certain(karada, why, play, monkeypatch, scene, said):
    def too_much(*_):
        raise cast.TooMuchWork("work.too_much")

    monkeypatch.setattr(cast, "_exactly", too_much)
    line = play(scene)
    text = karada.text(line, "--odds")
    assert f"{said} (an estimate, +/-1%)" in text.splitlines()[0]
    assert "100%" not in text and " 0%" not in text
    odds = karada.json(line, "--odds")
    assert (odds["exact"], odds["plays"], odds["margin"]) == (False, 9604, pytest.approx(0.01))
    assert "--exact" in karada.refusal(line, "--odds", "--exact")


def test_a_rolled_scene_names_who_rolled_for_whom_and_its_dice_replay_it(karada, why, play):
    line = play("Wick: climb 6m --surface cliff --belayed-by Tia\nelse Bors: hoist 6m")
    text = karada.text(line, "--seed", 2)
    assert "Tia's belay" in text and "Bors (for Wick)" in text
    rolled = karada.json(line, "--seed", 2)
    assert rolled["tries"][-1]["on_behalf_of"] == ["Wick"]
    assert (
        karada.json(line, "--dice", ",".join(map(str, rolled["dice"])))["characters"] == rolled["characters"]
    )


def test_a_pause_lists_every_roll_that_waits(karada, play):
    paused = karada.json(play("check dx"), "--dice", "9,stop")
    assert [each["name"] for each in paused["waiting"]] == ["Tia", "Wick"]
    resume = paused["resume"].removeprefix("karada ")
    assert karada.json(resume, "--odds")["all_succeed"] == pytest.approx(49 / 54 / 2)
    assert karada.json(resume, "--dice", "9,9")["outcome"] == "success"


def test_a_plain_question_lists_its_passenger_but_not_its_helper(karada, sheet):
    line = f"climb 6m --surface cliff --who Bors --carrying Wick --helped-by Tia {sheet}"
    carrier, passenger = karada.json(line, "--odds")["characters"]
    assert (passenger["name"], passenger["outcomes"]) == ("Wick", carrier["outcomes"])
    rolled = karada.json(line, "--dice", "9,16,10,12")["characters"]
    assert [(each["name"], each["outcome"], each["damage"]) for each in rolled] == [
        ("Bors", "fell", 4),
        ("Wick", "fell", 6),
    ]


def test_a_later_try_costs_only_when_it_is_needed(karada, why, sheet):
    line = f"climb 6m --surface cliff --anyone --who Bors --who Wick {sheet} --odds"
    assert [each["needed"] for each in karada.json(line)["characters"]] == [1, 0.375]
    row = next(each for each in karada.text(line).splitlines() if each.strip().startswith("Wick"))
    alone = karada.json(f"climb 6m --surface cliff --who Wick {sheet} --odds")["characters"][0]["damage"]
    mean = sum(int(points) * chance for points, chance in alone.items())
    assert float(row.split()[3]) == pytest.approx(mean * 3 / 8, abs=0.05)


@pytest.mark.parametrize(
    ("who", "advice", "same_as"),
    [
        ("Wick", "a hand from Bors", "--who Wick --helped-by Bors"),
        ("Wick", "Bors belaying", "--who Wick --belayed-by Bors --retries 3"),
        ("Wick", "Bors carrying Wick", "--who Bors --carrying Wick"),
        ("Tia", "Luck", "--who Tia --luck"),
    ],
)
def test_advice_tries_the_partys_own_means(karada, why, sheet, who, advice, same_as):
    line = f"climb 6m --surface cliff --odds {sheet}"
    (said,) = (
        each for each in karada.text(f"{line} --who {who}").splitlines() if advice in each and "with:" in each
    )
    assert karada.text(f"{line} {same_as}").split("Success ")[1].split()[0] in said


def test_a_scenes_advice_changes_its_weakest_step(karada, why, play):
    (said,) = (each for each in karada.text(play(WALL), "--odds").splitlines() if "fails by rope" in each)
    assert "End (2)" in said
    assert karada.text(play(f"{WALL}else Bors: hoist 6m"), "--odds").splitlines()[0].split()[-1] in said


@pytest.mark.parametrize("line", ["swim 50m", "lift 300kg"])
def test_no_advice_that_a_character_could_not_follow(karada, why, line):
    assert " with: " not in karada.text(line, "--odds")


@pytest.mark.parametrize(
    "scene", ["Edda: climb 6m --surface cliff --helped-by Ogre", "check st", "Edda: run 10m --carrying Ogre"]
)
def test_no_npcs_number_reaches_a_player(karada, why, campaign, tmp_path, scene):
    karada.text("party add 'Edda ST11'")
    karada.text("party add 'Ogre ST77' --npc")
    (path := tmp_path / "scene.txt").write_text(scene, "utf-8")
    assert "77" in karada.text("play --who Edda --who Ogre --seed 1", path) or "carrying" in scene
    entry = log_entries.page(Context(campaign, role=Role(False, 1)), None, 1)[0]
    seen = json.dumps([entry.text, entry.result], ensure_ascii=False)
    assert "Edda" in seen and "77" not in seen and "539" not in seen


@pytest.mark.parametrize(
    ("lang", "scene", "said", "unsaid"),
    [
        ("en", "Wick: lift 9000kg\nelse climb 6m cliff", "(1) else Climb 6 m (cliff)", "Impossible"),
        ("ja", "Wick: lift 9000kg\nelse climb 6m tree", "(1) だめなら 登る 6m (木)", "不可能"),
        ("en", WALL, "(2) Climb 6 m (cliff)", "Stranded"),
        ("en", "Wick for all: check dx", "Fails for everyone 50.0% (tried by Wick)", "Stranded"),
        ("ja", "Wick for all: check dx", "全員が進めない 50.0% (挑むのはWick)", "Bors, "),
        ("en", "Wick: check dx\nBors for all: check dx", "Fails for everyone 37.5%", "Stranded"),
        ("en", "check dx\nBors for all: lift 9000kg", "Fails for everyone 98.3%", "Stranded"),
        ("en", "Wick for all: climb 60m cliff", "(tried by Wick)", "Fell"),
        ("en", "Wick, Bors for all: climb 60m cliff", "Wick Fell", "Bors Fell"),
    ],
)
def test_what_goes_wrong_is_told_once_under_its_own_way(karada, why, play, lang, scene, said, unsaid):
    rows = karada.text(play(scene), "--odds", "--lang", lang).split("\n\n")[1]
    assert said in rows and unsaid not in rows


@pytest.mark.parametrize(
    ("line", "en", "ja"),
    [
        ("check dx --within 3min", "Within 3 min", "3分以内"),
        ("climb 4m --surface tree --carrying Wick", "Carrying Wick", "Wickを背負って"),
        ("climb 4m --surface tree --belayed-by Tia", "Belayed by Tia", "Tiaが確保"),
        ("check dx --helped-by Tia", "Helped by Tia", "Tiaが手伝う"),
        ("hoist 4m --carrying Wick", "Carrying Wick", "相手はWick"),
    ],
)
def test_a_title_is_in_its_languages_word_order(karada, why, sheet, line, en, ja):
    for lang, said in ("en", en), ("ja", ja):
        assert said in karada.text(f"{line} --who Bors {sheet} --odds --lang {lang}").splitlines()[0]


@pytest.mark.parametrize(("lang", "said"), [("en", "lower"), ("ja", "降ろす")])
def test_the_help_for_down_fits_a_hoist(karada, why, lang, said):
    assert said in karada.text(f"hoist --lang {lang} --help").split("--down")[1].split("--")[0]


@pytest.mark.parametrize(("lang", "said"), [("en", "7 kg less, for heavy load"), ("ja", "7kg捨てて重荷")])
def test_advice_to_drop_gear_counts_the_passenger(karada, why, tmp_path, lang, said):
    (path := tmp_path / "two.csv").write_text(
        "name,st,climbing,load,body_weight\nBors,14,11,25kg,\nWick,9,,6kg,60kg\n", "utf-8"
    )
    line = f"climb 4m --surface tree --carrying Wick --who Bors --sheet {path.as_posix()} --odds"
    assert said in karada.text(line, "--lang", lang)


def test_a_hopeless_fallback_is_told_in_the_working_alone(karada):
    line = "play - --odds --sheet " + shlex.quote(str(ROOT / "examples/heroes.csv"))
    scene = "Bors: climb 4m rope-up\nelse Wick: hoist 4m"
    assert "below 3" not in karada.text(line, stdin=scene)
    assert "Wick: (1) else Hoist 4 m: The target would be -2" in karada.text(line, "--why", stdin=scene)
