"""Chat lines that name the party's members."""

import re

import pytest

from karada.app.context import Context
from karada.chat.bot import overhear, pattern_for

NAMES = [
    "ガルド",
    "ガルム",
    "兵士",
    "兵士-2",
    "木村",
    "山田太郎",
    "ミリア",
    "Old Bram",
    "Will",
    "Rain",
    "Ivan",
]
NAMES += ["Guard 2", "Goblin #3", "Stan", "<b>@everyone"]


@pytest.fixture
def table(karada, tmp_path):
    sheet = tmp_path / "table.csv"
    rows = [f"{name},{9 + number}" for number, name in enumerate(NAMES)]
    sheet.write_text("\n".join(["Name,ST", *rows]), encoding="utf-8")
    karada.text("party add", sheet)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("泳ぐ 30m ガルド", "swim 30m --who ガルド"),
        ("ｶﾞﾙﾄﾞ　泳ぐ　30m", "swim 30m --who ガルド"),
        ("ガルドとミリアが30m泳ぐ", "swim 30m --who ガルド --who ミリア"),
        ("泳ぐ30mミリア、ガルム", "swim 30m --who ミリア --who ガルム"),
        ("泳ぐ 30m 全員", "swim 30m --who all"),
        ("all swim 30m", "swim 30m --who all"),
        ("泳ぐ 30m 兵士-2", "swim 30m --who 兵士-2"),
        ("泳ぐ 30m 兵士 -2", "swim 30m --who 兵士 --modifier -2"),
        ("泳ぐ 30m 水泳12 ミリア", "swim 30m --swimming 12 --who ミリア"),
        ("木村 絶壁 9m", "climb 9m --surface cliff --who 木村"),
        ("登る 9m 山 山田", "climb 9m --surface mountain --who 山田太郎"),
        ("swim old bram 30m Guard 2", "swim 30m --who 'Old Bram' --who 'Guard 2'"),
        ("swim 30m old st 12", "swim 30m --who 'Old Bram' --st 12"),
        ("swim 30m Goblin #3 # Ivan", "swim 30m --who 'Goblin #3'"),
        ("swim 30m Will -2", "swim 30m --who Will --modifier -2"),
        ("check will Ivan", "check will --who Ivan"),
        ("Will check dx", "check dx --who Will"),
        ("march 90km rain Ivan", "march 90km --rain --who Ivan"),
        ("march 90km who Rain", "march 90km --who Rain"),
        ("check st against Old Bram Ivan", "check st --against 'Old Bram' --who Ivan"),
        ("ガルド 体力判定 対ミリ", "check st --against ミリア --who ガルド"),
        ("救助 ガルド", "rescue --victim ガルド"),
        ("救助 ガルド ミリア", "rescue --victim ガルド --who ミリア"),
        ("ミリアがガルドを救助", "rescue --victim ガルド --who ミリア"),
        ("救助 ミリア 相手8", "rescue --victim 8 --who ミリア"),
    ],
)
def test_a_line_names_members(karada, table, line, command):
    answer = karada.json("say", f"odds {line}" if line.isascii() else f"{line} 確率")
    assert karada.json(command, "--odds").items() <= answer.items()


def test_a_members_roll_is_recorded_under_the_saved_rules(karada, table, campaign, monkeypatch):
    karada.text("rules --save --rule drowning=per-roll")
    commanded = karada.json("run 900m --who ガルド --seed 3")
    karada.text("undo")
    assert (
        karada.json("say", "swim 30m Ivan odds")["characters"]
        == (karada.json("swim 30m --who Ivan --odds --rule drowning=per-roll")["characters"])
    )
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("KARADA_CAMPAIGN", str(campaign.with_name("other")))
        said = karada.json("say", "走る 900m ガルド", "--seed", 3, "--campaign", campaign)
    assert said["characters"] == commanded["characters"]
    assert karada.party()["ガルド"]["fatigue"] == said["characters"][0]["fatigue"] > 0


@pytest.mark.parametrize("line", ["swim 30m", "march 90km Rain", "check will", "swim 30m st 12", "絶壁 9m"])
def test_a_line_that_names_nobody_is_nobodys_roll(karada, request, campaign, line):
    alone = karada.text("say", line, "--seed", 1)
    assert not campaign.exists()
    request.getfixturevalue("table")
    before = campaign.read_bytes()
    assert karada.text("say", line, "--seed", 1) == alone
    assert campaign.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("泳ぐ 30m ガル", "ガルド、ガルム"),
        ("泳ぐ 30m ミリヤ", "「ミリア」"),
        ("泳ぐ 30m 兵士-3", "兵士-3"),
        ("泳ぐ 30m 木", "使えない言葉"),
        ("swim 30m st", "must follow"),
        ("swim 30m Guard 20", '"20"'),
        ("I swim 30m", "not a word"),
        ("Ivan 泳ぐ 30m ほげ", "「ほげ」"),
    ],
)
def test_a_doubtful_name_changes_nothing(karada, table, campaign, line, cause):
    before = campaign.read_bytes()
    assert cause in karada.refusal("say", line)
    assert campaign.read_bytes() == before


@pytest.mark.parametrize("line", ["泳ぐ 30m ガルド", "swim 30m all", "rescue Edda", "swim 30m who Edda"])
def test_a_name_creates_no_campaign(karada, campaign, line):
    karada.refusal("say", line)
    assert not campaign.exists()


def test_a_bot_knows_only_the_party_that_it_is_given(table, campaign):
    assert overhear("ガルド 泳ぐ 30m", Context()) is None
    assert "ミリア" not in overhear("泳ぐ 30m ミリヤ", Context()).text
    context = Context(campaign)
    assert re.match(pattern_for(context), "ガルド 泳ぐ 30m")
    assert overhear("ガルド 泳ぐ 30m", context).answer.stamp
    assert not re.search("<b|@", overhear("swim 30m all", context).text)
    for chatter in ("ガルドは泳ぐのが得意", "I run 5km", "Will check", "全員 集合", "Ivan will run"):
        assert overhear(chatter, context) is None
