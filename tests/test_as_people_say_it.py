"""Parts of names, words for company, and a number that a skill's word took."""

import pytest

from karada.app.context import Context
from karada.chat.bot import overhear

SHEET = """Name,ST
Father Odo,11
Old Will,12
騎士ガルド,14
山田太郎,9
"""


@pytest.fixture
def add(karada, tmp_path):
    def added(sheet):
        (path := tmp_path / "party.csv").write_text(sheet, encoding="utf-8")
        karada.text("party add", path)

    added(SHEET)
    return added


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("swim 30m odo", "swim 30m --who 'Father Odo'"),
        ("ガルドと太郎が30m泳ぐ", "swim 30m --who 騎士ガルド --who 山田太郎"),
        ("Odo climb 3m tree belayed-by ガルド", "climb 3m --surface tree --who odo --belayed-by ガルド"),
        ("check will Odo", "check will --who 'Father Odo'"),
        ("Odoとガルドが二人で100kg持ち上げる", "lift 100kg --who Odo --who ガルド --together"),
        ("both of us lift 100kg Odo 太郎", "lift 100kg --who Odo --who 太郎 --together"),
        ("4人で持ち上げる 100kg", "lift 100kg --who all --together"),
        ("みんなで 100kg 持ち上げる", "lift 100kg --who all --together"),
        ("力を合わせて 持ち上げる 100kg", "lift 100kg --who all --together"),
        ("together lift 100kg", "lift 100kg --who all --together"),
        ("みんなで泳ぐ 30m", "swim 30m --who all"),
        ("Odo and 太郎 swim 30m together", "swim 30m --who Odo --who 太郎"),
    ],
)
def test_a_line_means_its_command(karada, add, line, command):
    assert karada.json(command, "--odds").items() <= karada.json("say", f"{line} odds").items()


@pytest.mark.parametrize(
    "line", ["ガルドが30m泳ぐ 確率", "みんなで30m泳ぐ 確率", "四人で 持ち上げる 100kg 確率"]
)
def test_the_bot_hears_them(add, campaign, line):
    assert "騎士ガルド" in overhear(line, Context(campaign)).text


def test_a_scene_takes_parts_of_names(karada, add):
    scene = "Odo for all: climb 3m tree\n太郎: climb 3m tree belayed-by ガルド\nelse Odo: hoist 3m"
    whole = scene.replace("Odo", "Father Odo").replace("太郎", "山田太郎").replace("ガルド", "騎士ガルド")
    assert karada.text("play - --odds", stdin=scene) == karada.text("play - --odds", stdin=whole)


@pytest.mark.parametrize("command", ["swim 9m --who Odo", "say 'swim 9m Odo'", "say 'Odo: swim 9m'"])
def test_two_that_fit_are_listed_until_one_is_exact(karada, add, command):
    add("Name,ST\nOdo the Bold,10\n")
    assert "could be any of Father Odo, Odo the Bold" in karada.refusal(command)
    add("Name,ST\nOdo,10\n")
    assert "Father" not in karada.text(command).splitlines()[0]


@pytest.mark.parametrize("command", ["say 'check st against will Odo'", "say 'will swim 9m'"])
def test_a_word_of_the_rules_is_no_part_of_a_name(karada, add, command):
    assert karada.refusal(command)


def test_a_count_must_be_that_of_the_players(karada, add):
    assert "どの2人" in karada.refusal("say", "二人で持ち上げる 100kg")


@pytest.mark.parametrize("line", ["行軍 90", "水泳 90", "登攀 90 山"])
def test_a_number_that_was_read_as_a_skill_is_said_to_need_a_unit(karada, line):
    assert "「90」には単位がない" in karada.refusal("say", line)


@pytest.mark.parametrize("command", ["climb 9m --surface chimney", "say 'climb 9m chimney'"])
def test_a_surface_that_no_book_has_is_told_to_take_a_modifier(karada, command):
    assert "take the nearest and add a modifier" in karada.refusal(command)
