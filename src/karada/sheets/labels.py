"""What sheets call the values that Karada needs."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from karada.books.stats import FIELDS, SKILLS
from karada.inputs.quantities import UNITS
from karada.words.names import fold, spellings, squash

ATTRIBUTES = ("st", "dx", "ht")
# Sheets give these in many shapes (DR 4/2*, IQ N/A) and few feats use them, so they never refuse a sheet.
MINOR_SCORES = ("iq", "will", "per", "dodge", "dr", "extra_hp", "extra_fp")
POOLS = {"fp": "fatigue", "hp": "damage"}
LOADED_MOVE = "loaded_move"  # has the sheet's load level taken off already
SPEED = "speed"  # gives Move, where nothing else does
PART_OF_LOAD = "part_of_load"
LOAD_OR_LEVEL = "load_or_level"
LOADS = ("load", "encumbrance", LOAD_OR_LEVEL)
COST_WORDS = frozenset({"cp", "コスト", "消費cp", "cost", "points", "pts"})
TOTAL_WORDS = frozenset({"total", "final", "合計", "計", "現在値", "最終値"})
LEVEL_WORDS = frozenset(
    {"level", "lv", "lvl", "value", "score", "レベル", "技能レベル", "技能lv", "技能値", "値", "数値"}
)

_KANJI = re.compile("[一-龠]")
_SHEET_WORDS = {
    "name": "name|character name|名前|なまえ|氏名|キャラクター名"
    "|キャラクター氏名|キャラクターネーム|キャラ名|PC名|NPC名",
    "iq": "INT",
    "ht": "HLT|HEA",
    "dx": "敏捷度|敏捷性",
    "hp": "hit point|hit pts|hits|ヒットポイント|耐久力",
    "fp": "fatigue point|fatigue pts|疲労ポイント",
    "dr": "damage resistance|防護力",
    "will": "意志判定|意思",
    "max_fp": "max FP|最大FP|最大疲労点",
    "max_hp": "max HP|最大HP",
    "current_fp": "current FP|現在FP|残りFP|現在疲労点|現在の疲労点",
    "current_hp": "current HP|現在HP|残りHP|現在のHP",
    "extra_hp": "extra HP|extra hit points|追加HP|追加ヒットポイント",
    "extra_fp": "extra FP|extra fatigue|追加疲労点|追加FP",
    "move": "Basic Move|BM|B.Move|Base Move|基本移動力|基本移動|基礎移動力",
    SPEED: "Basic Speed|Speed|BS|Spd|Basic Spd|基本速度|基本反応速度|反応速度|基本移動速度|移動速度|速度",
    LOADED_MOVE: "Move|Mv|移動力",
    "fatigue": "fatigue|疲労",
    "damage": "wounds|injury|負傷",
    "load": "load|carrying|carried weight|gear weight|equipment weight|total weight|weight carried"
    "|装備重量|装備総重量|総重量|合計重量|重量合計|所持重量|携行重量|荷物重量|装備の重さ|荷物の重さ"
    "|装備品の重さ|装備品重量|所持品重量|所持品の重さ|持ち物の重さ|装備の重量|荷物の重量|総装備重量|装備重量合計",
    LOAD_OR_LEVEL: "荷重",
    "encumbrance": "encumbrance|enc|encumbrance level|load level|荷重レベル",
}
# These often head something else (a list of gear, a weapon's dice), so they count only before a number.
LOOSE_WORDS = {
    "load": "gear|carried|carries|equipment|inventory|装備|装備品|所持品|持ち物|荷物|重量",
    "damage": "damage|ダメージ",
}
_COLUMN_WORDS = {
    "name": "character|PC|キャラクター|キャラ|名称",
    "swimming": "swim",
    "climbing": "climb",
    PART_OF_LOAD: "pack|backpack|pack weight|backpack weight|armor weight|armour weight|weapon weight"
    "|weapons weight|shield weight|防具重量|防具の重さ|鎧重量|鎧の重さ|武器重量|武器の重さ|背負い袋|背嚢",
    "body_weight": "body weight|体重",
    "other_skills": "other skills|その他の技能",
    "traits": "traits|trait|advantages|disadvantages|perks|特徴|有利な特徴|不利な特徴|妖力",
}


class Label(NamedTuple):
    field: str
    unit: str = ""  # from a heading such as 装備重量(kg)
    loose: bool = False
    metric: bool = False  # a load under a Japanese label is in kilograms, whatever the book


@cache
def words_for_fields() -> dict[str, Label]:
    """Every label, folded."""
    named = (*ATTRIBUTES, *POOLS, *SKILLS, "iq", "will", "per", "dodge", "dr", "metal_armor")
    labels = {word: Label(name) for name in named for word in spellings(FIELDS[name].key)}
    labels |= {word: Label(name) for name, words in _SHEET_WORDS.items() for word in words.split("|")}
    labels |= {
        word: Label(name, loose=True) for name, words in LOOSE_WORDS.items() for word in words.split("|")
    }
    return {fold(word): label for word, label in labels.items()}


@cache
def _by_form() -> dict[str, Label]:
    labels = {word: Label(name) for name, words in _COLUMN_WORDS.items() for word in words.split("|")}
    return {squash(word): label for word, label in (labels | words_for_fields()).items()}


def plain_field(field: str) -> str:
    """The input that a label's value ends up in."""
    same = {SPEED: "move", LOAD_OR_LEVEL: "load", "encumbrance": "load"}
    return same.get(field) or re.sub("^(?:max|current|extra|loaded)_", "", field)


def lists_skills(heading: str) -> bool:
    """Whether what is under this heading is free text that may hold values."""
    return squash(heading[:40]) in ("skills", "skill", "技能", "技能名", "技能一覧")


def label_of(heading: str) -> Label | None:
    """What a column, a status or a parameter with this heading holds."""
    return _label_of(str(heading)) if 0 < len(heading) <= 40 else None


@lru_cache(maxsize=4096)
def _label_of(heading: str) -> Label | None:
    text = fold(heading).strip(" \t:*【】〈〉《》<>")
    label = _label_for(text)
    return (
        label._replace(metric=True)
        if label and label.field in (*LOADS, PART_OF_LOAD, "per") and _KANJI.search(text)
        else label
    )


def _label_for(text: str) -> Label | None:
    if label := _by_form().get(squash(text)):
        return label
    found = re.fullmatch(
        r"(.+?)[\s〉>]*(?:[(\[/_ ]\s*([^()\[\]/_ ]+)\s*[)\]]?|(kg|lbs?)|技能|レベル|lv)", text
    )
    label = _by_form().get(squash(found[1])) if found else None
    if not (found and label):
        return None
    remark = found[2] or found[3]
    if remark in UNITS["weight"]:
        return label._replace(unit=remark)
    if remark in ("max", "最大", "current", "cur", "now", "現在", "残り") and label.field in POOLS:
        return Label(f"{'max' if remark in ('max', '最大') else 'current'}_{label.field}")
    same = (
        remark is None
        or remark in ("skill", "level", "lv", "max", "最大")
        or _by_form().get(squash(remark)) == label
    )
    return label if same else None
