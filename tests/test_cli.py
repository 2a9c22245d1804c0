"""The command line: its messages, its text, and its terminals."""

import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest
from support import DATA, KARADA, ROOT

from karada.cli import terminal
from karada.cli.program import locale_language
from karada.report.text.plain import width
from karada.words.numbers import percent


@pytest.mark.parametrize(
    ("line", "english", "japanese"),
    [
        ("swin 200m", 'mean "swim"', "「swim」"),
        ("泳く 200m", "泳ぐ", "「泳ぐ」"),
        ("swim 200m --swiming 12", "--swimming", "--swimming"),
        ("swim 200m -st 12", "--st", "--st"),
        ("swim 200m --fly", "not an option", "オプションではありません"),
        ("run -5m", '"-5m" cannot be negative', "「-5m」"),
        ("run 5m 6m", "6m", "6m"),
        ("run", "200m", "距離"),
        ("run 5m --st", "needs a value", "値が必要"),
        ("run 5m --fly=yes", "takes no value", "値は付けられません"),
        ("run 5m --seed 1 --odds", "together", "同時に"),
        ("run 5m --dice 3 --ask", "together", "同時に"),
        ("run 5m --rule drowning", "key and a value", "キー=値"),
        ("run 5m --rules nowhere.toml", "nowhere.toml", "見つかりません"),
        ("climb 5m --surface clif", 'mean "cliff"', "絶壁"),
        ("run 500m --dice 10", "Roll 2", "生命力"),
        ("fall 3m --dice 19", "3 to 18", "3 から 18"),
        ("--json", "command", "コマンド"),
        ("run 5m --who x", "party is empty", "誰もいません"),
    ],
)
def test_one_message_in_the_users_language(karada, line, english, japanese):
    assert english in karada.refusal(line)
    assert japanese in karada.refusal(line, "--lang", "ja")


@pytest.mark.parametrize(
    "line",
    [
        "泳ぐ　２００ｍ －－ｓｔ １２",
        "swim 200 m --ST=12",
        "swim 200m --体力 12",
        "swim 200m —st 12",
        "--st 12 swim 200m",
        "SWIM 200M --st 12",
    ],
)
def test_the_same_command_as_people_type_it(karada, line):
    assert karada.json(line, "--odds") == karada.json("swim 200m --st 12 --odds")


def test_house_rules_from_a_file_and_flags(karada):
    rules = karada.json("rules --rule FALL-DAMAGE=Flat --rules", ROOT / "examples/house-rules.toml")[
        "house_rules"
    ]
    assert (rules["drowning"], rules["fall_damage"], len(rules)) == ("per-roll", "flat", 14)


def test_a_result_explains_itself(karada, why):
    lines = karada.text(
        "swim 200m --st 13 --ht 12 --swimming 12 --load 60lb --modifier 1 --dice 11,7,9,14 --lang ja --rule drowning=per-roll"
    )
    lines = lines.splitlines()
    assert lines[0] == "泳ぐ 200m: 成功、3分25秒、疲労 2 (残り 11/13)"
    assert lines[1] == "  浮かぶ 9 = 〈水泳〉12 − 4 (並荷) + 1 (修正)"
    assert "+5秒  〈水泳〉  (3D6<=9) ＞ 7 ＞ 成功(成功度：2)" in lines[5]
    assert len({width(line.partition("(3D6")[0]) for line in lines if "(3D6" in line}) == 1
    assert "  換算: 60lb = 30kg" in lines
    assert any(line.startswith("  [ハウスルール] 息は数えず") for line in lines)


def test_a_long_log_folds_unless_all_rolls_are_asked_for(karada, why):
    command = "run 42.2km --ht 14 --fp 300 --seed 1"
    assert len(karada.text(command).splitlines()) < 40
    assert karada.text(command, "--all-rolls").count("(3D6<=14)") == 422


def test_spare_dice_get_a_note(karada):
    ran = karada.run("run 101m --dice 9,10,11 --json")
    assert (json.loads(ran.out)["dice"], ran.err) == ([9], "Note: these totals were not needed: 10, 11.\n")


def test_ask_repeats_the_question_after_a_slip(karada):
    ran = karada.run("run 200m --ask --json", stdin="19\nabc\n１２\n9\n")
    assert (json.loads(ran.out)["dice"], json.loads(ran.out)["seed"]) == ([12, 9], None)
    assert ran.err.count("Error") == 2
    assert "fatigue +1" in ran.err


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(1, 10**9), "<0.1%"),
        (Fraction(9996, 10000), ">99.9%"),
        (Fraction(1, 16), "6.3%"),
    ],
)
def test_percentages(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize(
    ("variables", "lang"), [({"LANG": "ja_JP.UTF-8"}, "ja"), ({"LANG": "ja_JP", "LC_ALL": "de_DE"}, "en")]
)
def test_language_from_the_environment(monkeypatch, variables, lang):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == lang


def test_language_from_a_windows_locale(monkeypatch):
    monkeypatch.delenv("LANG")
    monkeypatch.setattr("locale.setlocale", lambda category: "Japanese_Japan.932")
    assert locale_language() == "ja"


def test_a_cp932_pipe(tmp_path):
    def output(*arguments):
        environment = os.environ | {"PYTHONIOENCODING": "cp932"}
        return subprocess.run(
            [*KARADA, *arguments], env=environment, capture_output=True, check=True
        ).stdout.decode("cp932")

    sheet = tmp_path / "jarl.txt"
    sheet.write_text("Name: Valþjófr\nST 12", encoding="utf-8")
    text = output("swim", "200m", "--odds", "--why", "--lang", "ja", "--sheet", sheet)
    assert "疲労" in text
    assert "###" in text
    assert "\x1b" not in text
    assert json.loads(output("sheet", sheet, "--json"))["characters"][0]["name"] == "Valþjófr"


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(karada, why, monkeypatch, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("WT_SESSION", "1")  # on Windows, its Terminal
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[" in karada.text("run 5m")) == coloured


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_on_a_terminal_alone(karada, monkeypatch, is_terminal):
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert ("Calculating..." in karada.run("run 1km --odds").err) == is_terminal


def test_control_characters_never_reach_the_terminal(karada, why):
    assert "\x1b" not in karada.text("sheet -", stdin="Name: \x1b[2JEvil\nST 12\n\x1b[31mX 3")
    assert "\x1b" not in karada.refusal("run", "\x1b[2J")


HEAVY = "karada.web karada.server karada.sheets karada.language karada.books.gurps4.cards karada.report.text.reference karada.scenes.chase_solved litestar jinja2 charset_normalizer click dataclasses gettext"


@pytest.mark.parametrize(
    ("line", "spared"),
    [
        ("swim 200m", "sqlite3 msgspec inspect karada.books.gurps4 karada.engine.survey"),
        ("swim 200m --odds", "sqlite3 msgspec inspect karada.books.gurps4 karada.scenes.race"),
        ("泳ぐ 200m --lang ja", "karada.books.page.running"),
        ("swim 200m --book gurps4", "inspect karada.books.gurps4.running"),
        ("swim 200m --who Aria", "karada.engine.survey"),
    ],
)
def test_a_plain_feat_loads_nothing_heavy(karada, monkeypatch, tmp_path, line, spared):
    if "--who" in line:
        karada.text("party add -", stdin="Name: Aria\nST 12")
    else:
        monkeypatch.delenv("KARADA_CAMPAIGN")
        for name in ("XDG_DATA_HOME", "LOCALAPPDATA"):
            monkeypatch.setenv(name, str(tmp_path))
    program = f"import sys; from karada.cli.program import run; assert not run({line.split()}); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True
    ).stderr.split()
    assert {*HEAVY.split(), *spared.split()} & set(loaded) == set()


def test_limits(karada, why):
    limits = karada.json("limits --st 12 --ht 11 --swimming 15 --load 20kg")["limits"]
    assert limits["swim"] == {
        "speed_m_s": 1.3,
        "breath_s": 22,
        "held_breath_s": 44,
        "resting_breath_s": 110,
        "target": 13,
        "stamina_target": 11,
    }
    assert (
        limits["jump"]["running_m"],
        limits["lift"]["two_hands_kg"],
        limits["haul"]["wagon_paved_kg"],
    ) == (4.8, 144, 4000)
    assert len(karada.json("limits --sheet", DATA / "typed/party.csv")["characters"]) == 4
    assert "荷重超過です" in karada.text("limits --st 0 --encumbrance 5 --lang ja")


@pytest.mark.parametrize(
    "line",
    [
        "climb 12 --surface tree --safety-rope 10^ft --speed 30^cm/s",
        "lift 100 --load 25^lb",
        "swim --tread=10^min --装備重量 ２５^キロ",
        "run --load 9 5^km",
    ],
)
def test_a_unit_after_a_space_stays_with_its_number(karada, line):
    assert karada.json(line.replace("^", " "), "--odds") == karada.json(line.replace("^", ""), "--odds")


def test_a_second_modifier_is_refused_and_a_second_load_replaces_the_first(karada):
    assert "twice" in karada.refusal("run 300m --modifier -1 --modifier -2")
    assert karada.json("limits --load 30kg --load 5kg")["load_kg"] == 5
