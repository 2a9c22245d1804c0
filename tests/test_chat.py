"""Chat lines, plain dice, and their agreement with BCDice."""

import json
import re

import pytest

from karada import KaradaError
from karada.chat import reply
from karada.chat.pattern import command_pattern
from karada.engine.dice import PASSING, Grade, grade
from karada.language.dice import roll_line
from karada.report.dice import check_text

LINES = [
    ("泳ぐ 200m 体力12 水泳13 軽荷", "swim 200m --st 12 --swimming 13 --encumbrance 1"),
    ("泳ぐ２００ｍ体力１２水泳１３軽荷", "swim 200m --st 12 --swimming 13 --encumbrance 1"),
    ("泳ぐ　〈水泳〉13、200 メートル　ST : 12 ＃体力99 確率", "swim 200m --st 12 --swimming 13"),
    ("ＳＷＩＭ 200 m st 12 Swimming=13 load 20kg odds", "swim 200m --st 12 --swimming 13 --load 20kg --odds"),
    ("swim 200m ST12 swimming13 fell in -2", "swim 200m --st 12 --swimming 13 --fell-in --modifier -2"),
    ("立ち泳ぎ 10分30秒 修正ー2", "swim --tread 630s --modifier -2"),
    ("swim 50m drowning=per-roll odds", "swim 50m --rule drowning=per-roll --odds"),
    ("絶壁 40m 登攀12 命綱3m 確率", "climb 40m --surface cliff --climbing 12 --safety-rope 3m --odds"),
    ("崖を登る 40m 登攀Lv12 速さ10cm/秒 下り", "climb 40m --surface cliff --climbing 12 --speed 0.1 --down"),
    ("ﾛｰﾌﾟ登り 9m", "climb 9m --surface rope-up"),
    (
        "climb rope down 9m safety rope 2m armor 2 soft",
        "climb 9m --surface rope-down --safety-rope 2m --armor 2 --soft",
    ),
    ("投げる 4kg ST12", "throw 4kg --st 12"),
    ("投げる 8m 4キロ 投げ13", "throw 4kg 8m --throwing 13"),
    ("走り幅跳び 4.5m 敏捷12 落差 6m", "jump running 4.5m --dx 12 --drop 6m"),
    ("jump running 4.5m running 12", "jump running 4.5m --running 12"),
    ("running jump 4.5m extra-heavy", "jump running 4.5m --encumbrance 4"),
    ("背負う 160kg", "lift 160kg --by back"),
    ("背負う 50m 90kg", "haul 90kg 50m --by back"),
    ("曳く 900kg 1km 4輪車 舗装", "haul 900kg 1km --by wagon --paved"),
    ("落下 8m 受け身 軽業12", "fall 8m --controlled --acrobatics 12"),
    ("走る 75% 生命力12", "run --chance 75% --ht 12"),
    ("泳ぐ 9m 〈水泳-13〉 登攀9レベル 確率？", "swim 9m --swimming 13 --odds"),
    ("run 1,500 fly", "run 1500m --fly"),
]


@pytest.mark.parametrize(("line", "command"), LINES)
def test_a_line_gives_what_the_command_does(karada, line, command):
    seed = () if re.search("--odds|--chance", command) else ("--seed", 7)
    lang = "en" if re.match("[a-zＳ]", line) else "ja"
    assert karada.text("say", line, *seed) == karada.text(command, *seed, "--lang", lang)
    assert karada.json(command, *seed).items() <= karada.json("say", line, *seed).items()
    assert re.match(command_pattern(), line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("泳ぐ 200m 水永13", "「水泳」"),
        ("swim 200m swiming13", 'mean "swimming"'),
        ("泳ぐ 200m 荷重2", "荷重レベル2"),
        ("swim 200m 25kg", "25kg"),
        ("swim 200m 12", '"12"'),
        ("swim 200m ST", "must follow"),
        ("swim 200m ST12 ST13", "twice"),
        ("swim 200m ST1.5", "whole"),
        ("swim 200m swimming-13", "modifier"),
        ("泳ぐ 200m 水泳+2", "修正"),
        ("lift 100kg ST12+2", "modifier"),
        ("200m泳ぐ", "使えません"),
        ("swim 200m cliff", "cliff"),
        ("swim 200mm m", '"m"'),
        ("swim 1,5km", "1,5km"),
        ("swim -5m", "negative"),
        ("swim 5m drowning=never", "per-roll"),
        ("hello", "Choose from"),
        ("", "Choose from"),
        ("3D6<=12.5", "ダイスとして"),
        ("3d6 <= abc", "ダイスとして"),
        ("3D6<=12 -2回目", "ダイスとして"),
        ("(2D6", "ダイスとして"),
        ("201D6", "200"),
        ("1D6/0", "0で割る"),
        ("swim " + "9" * 1000, "1000 characters"),
    ],
)
def test_a_slip_is_an_error_in_the_lines_language(karada, line, cause):
    assert cause in karada.refusal("say", line)


def test_a_long_reply_fits_a_message(karada):
    for line in ("run 1000km fp10000", "泳ぐ 100km 疲労点9000 水泳9", "throw 5kg ST10000 throwing16"):
        assert len(karada.text("say", line)) <= 2000


def test_chat_ignores_the_campaign(karada, campaign):
    campaign.write_text("damaged")
    assert karada.text("say 'swim 20m'")


def said(line, faces):
    faces = iter(faces)
    return reply._dice_reply(roll_line(line, lambda sides: next(faces)))


def flags(graded):
    failed = graded in (Grade.FAILURE, Grade.FUMBLE)
    return {
        "success": graded in PASSING,
        "failure": failed,
        "critical": graded is Grade.CRITICAL,
        "fumble": graded is Grade.FUMBLE,
    }


def test_grades_agree_with_bcdices_table(samples):
    rows = json.loads((samples / "bcdice/grades.json").read_bytes())
    assert len(rows) == 576
    for row in rows:
        target, faces = row["target"], tuple(row["dice"])
        graded = grade(sum(faces), target)
        assert flags(graded).items() <= row.items()
        assert (
            check_text(target, sum(faces), faces, graded).say("ja")
            == row["text"]
            == said(f"3D6<={target}", faces).text
        )


def test_plain_dice_agree_with_the_real_bcdice(bcdice):
    commands = [
        "2D6+1",
        "2d6",
        "1d6",
        "D6",
        "2D",
        "1D-2",
        "1D100<=50",
        "2D6>=7",
        "2D6=7",
        "2D6<>7",
        "3D6<12",
        "3D6>=12",
        "S3D6<=12",
        "3D<=10",
        "3D6<=12-2*2",
        "3D6<=12+-3",
    ]
    commands += [
        "3D6<=(12-2)*2",
        "3D6<=13/2",
        "2D6/2",
        "(2D6+1)*2",
        "2D6+-1",
        "2D6--1",
        "-1+2D6",
        "1D6+2D4-1",
        "1D6-2D6",
        "D66",
        "16-3d6",
        "12-3d6+2",
        "2D6<=7",
    ]
    commands += [f"3D6{added}<={target}" for added in ("", "+2", "-3") for target in (2, 5, 14, 15, 16, 18)]
    throws = [[1, 1, 1], [2, 1, 2], [4, 1, 1], [3, 4, 4], [6, 4, 4], [6, 6, 4], [6, 6, 5], [6, 6, 6]]
    requests = [
        {"command": each, "faces": faces}
        for each in commands
        for faces in throws
        if "D4" not in each or max(faces) < 5
    ]
    for request, theirs in zip(requests, bcdice(requests), strict=True):
        ours = said(request["command"], request["faces"])
        assert {"text": ours.text} | flags(ours.grade) == theirs, request


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("3d6 <= 12 - 3", 9),
        ("3d6<=12 2回目", 12),
        ("３Ｄ６≦１２ー３", 9),
        ("3D6<=12 - 水泳", 12),
        ("3D6<=12 # -3", 12),
        ("3D6<=12　3D6", 12),
    ],
)
def test_checks_as_people_type_them(line, target):
    assert said(line, [1, 2, 4]).text == f"(3D6<={target}) ＞ 7[1,2,4] ＞ 7 ＞ 成功(成功度：{target - 7})"
    assert re.match(command_pattern(), line)


def test_talk_of_3d_is_not_dice():
    with pytest.raises(KaradaError):
        said("3D printers are fun", [1, 1, 1])


def test_modifiers_add_up(karada):
    assert karada.text("say", "swim 200m -1 -1 modifier -3 odds") == karada.text("say", "swim 200m -5 odds")


def test_a_palettes_unfilled_variable_is_no_comment(karada):
    assert karada.refusal("say", "3d6<=12 - {修正}")
