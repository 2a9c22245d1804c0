"""Finds the labels, and the values after them, in one folded line of free text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from karada.books.stats import SKILLS
from karada.inputs.quantities import UNITS
from karada.sheets.labels import (
    ATTRIBUTES,
    COST_WORDS,
    LEVEL_WORDS,
    LOADED_MOVE,
    LOADS,
    POOLS,
    Label,
    label_of,
    words_for_fields,
)
from karada.sheets.locations import by_location, follows_another_part, torso_before
from karada.sheets.skill_levels import LEVELS, level_after
from karada.sheets.written import EXPONENT, OTHER_FIGURE, RAISED, RANGE, is_blank, low_end

JAPANESE = "ぁ-ゖァ-ヶ一-龠々"

# Words that make the label after them something else: Lifting ST, Extra HP, Knife Throwing, Player Name.
_QUALIFIED = re.compile(
    r"height/$|(?:必要|最低|空中|水中|飛行|頭部?|[腕脚足])[\s・]$|(?:現在|残り)の$|\b(?:lifting|striking|arm|min|min\.|minimum|required|extra|current|air|water|enhanced|knife|axe|spear|rock"
    r"|enhanced ground|reduced|increased|decreased|super|strong|weak|aerial|flight|flying|swim|climb"
    r"|skull|head|eyes?|face|neck|arms|legs?|hands?|feet|foot|limbs?|shield|effective|top"
    r"|player|player's|file|campaign|max|maximum|no|light|medium|heavy|basic|swing|thrust) $"
)
# Before a line's first attribute, such a word only ends a name: 船頭 体力12 敏捷力12, Max ST 9 DX 11.
_FIRST_ATTRIBUTE = re.compile(
    r"(?<!lifting )(?<!striking )(?:st|体力)[\s:=]*[0-9]+[\s,、;/]*"
    r"(?:dx|敏捷.?|iq|知力|ht|生命力?)[\s:=]*[0-9]"
)
_OF_ANOTHER_WORD = re.compile(r"(?:[a-z]{2}-|speed )$")  # Speed-Load is a skill
# 無荷(0):12 軽荷(1):24 is a table of limits, not this character's load.
_LEVEL_NAMES = re.compile(r"無荷|軽荷|並荷|重荷|\b(?:none|light|medium|heavy)\b(?=\W{0,6}[0-9])")
_CLOSE = r"[】〉》>)\]」』*]*"
_REMARK = r"(?:\s*\((?![0-9.]+\s*(?:kg|lbs?)?\))(?P<remark>[^()]{1,20})\))?"
_COST = (
    r"(?:[\[{]\s*-?[0-9½⁄./]+\s*(?:cp)?\s*[\]}]|\(?[0-9.]+\s*(?:cp|pts?|点)\)?"
    r"|\(-?[0-9⁄./]+\)(?=\s*[:=-]\s*(?:lv|レベル)?[0-9]))"
)
_BASE = "(?:dx|ht|st|iq|敏捷力?|生命力?|体力)"
# How a generator describes a skill before its level: DX-1, HT/E, DX/A - DX+0.
_RELATIVE = (
    rf"(?:{_BASE}(?:/(?:[eahv]+|[易並難]|至難)(?:[\s-]+{_BASE})?(?:[+-][0-9]+(?=\s))?|\s?[+-][0-9]++))"
)
_LEAD_IN = re.compile(
    rf"(?P<close>{_CLOSE})(?:技能| skill|/tl[0-9]+)?{_REMARK}(?:\s*\([a-z/]+\))?{_CLOSE}"
    r"(?P<gap>[\s:=_|,は→*@]*(?:\.{2,}|・{2,})?\s*)"
)
_SKILL_LEAD_IN = re.compile(
    rf"(?:/?{_RELATIVE}\s*(?={_COST}|[-:=]?\s*[0-9])|{_BASE}\s*(?={_COST}|[0-9]+\s+{_COST})|/(?=[0-9]))?"
    rf"(?:(?:{_COST}|\((?:0?\.5|1[/⁄]2|[1248])\))[\s,/]*(?=[-ー:=]?\s*(?:lv|レベル)?[0-9]))?"
    r"(?P<dash>[-ー:=]?)\s*(?P<level>(?:lv\.?|level|レベル)?)[\s:]*"
)
_COST_FIRST = re.compile(rf"{_COST}[\s:=]*(?:(?<=\))-|-\s+)?(?=[0-9])")
_PENALTY = re.compile(r"(?:\s-[0-5]|-[12])(?![0-9〉>》])")  # Climbing -2 is too low to be a level
_SCORE = re.compile(r"\(([0-9]+)\)|(-?[0-9]+(?:[.,][0-9]+)*(?:\s*/\s*[0-9]+)?)")
_WORKING = re.compile(r"[0-9.]{1,6}(?: ?[-+×] ?[0-9.]{1,6}){1,6} ?= ?(?=[0-9])")  # 10+2=12
_SPOILS_A_NUMBER = re.compile(r"[a-z?~×⁄]|\s*(?:→|->|⇒)|[+-][0-9]|\s[+][0-9]|\scp")
# What makes a number something other than a score: 水泳25m, running 5 miles, Ht 5'9", 〈水泳〉2CP.
_MEASURE = re.compile(
    r"(?:\s?(?:k?m|cm|kg|lbs?|ft|cp|miles?|mph|y(?:ar)?ds?|met(?:er|re)s?|feet|inches"
    r"|years?|days?|hours?|minutes?|seconds?|times)|d6?)(?![a-z])"
    r"|['′年歳回分秒日人]|時間|メートル|キロ|センチ|ヤード|フィート|ポンド"
)
_RUNS_ON = re.compile(r"iq|lv|l\b|will|per|[a-z]{2,12}(?: [a-z]{2,12})?:")  # a copied table loses its tabs
_HEIGHT = re.compile(r"\s?(?:['′]|(?:c?m|ft|feet)(?![a-z]))")
_ANOTHER_NUMBER = re.compile(r"\s+[0-9]+(?:レベル)?\s*$")
_NUMBER_AFTER_BRACKETS = re.compile(r"\s*[0-9]++(?!\s*(?:cp|pts?|点))")
_WORD = re.compile(r"[^\s;,、。【〈《<】〉》>|]+")
_WEIGHT_UNIT = "|".join((*sorted(UNITS["weight"], key=len, reverse=True), "#(?![0-9#])"))
_WEIGHT = (
    rf"-?[0-9.][0-9.,]*(?<![.,])(?![.,]?[0-9])"
    rf"(?:\s*(?:{_WEIGHT_UNIT})(?![a-z])(?:\s?[0-9]+(?:g|グラム|\s?oz)(?![a-z]))?)?+"
    r"(?!\s*[+x×*~⁄-]\s*[0-9]|\s+[0-9]+[/⁄][0-9])"
)
WEIGHT_WITH_UNIT = rf"[0-9][0-9.,]*+\s*(?:{_WEIGHT_UNIT})(?![a-z])"
_EXPONENT_LOAD = re.compile(rf"{EXPONENT.pattern}(?:\s*(?:{_WEIGHT_UNIT})(?![a-z]))?")
_ALL_GEAR = re.compile(
    rf"(?:約\s*)?{WEIGHT_WITH_UNIT}(?![ぁ-ん]| [a-z]++(?![\s:=-]*[0-9]))"
)  # not 20 lb pack
_SUM = re.compile(r"[0-9]+(?:\.[0-9]+)?\s?\+\s?[0-9]+(?:\.[0-9]+)?(?![0-9a-z])")
_BONUS = re.compile(r"[0-9]{1,2} ?\+ ?[0-9](?![0-9a-z.]| ?[+=])")  # IQ 16+1
_MARKED_LEVEL = r"(?:lv\.?|level|レベル) ?([0-9]{1,2})[\s:/〈<《]{0,3}"
_LEVEL_BEFORE = re.compile(rf"{_MARKED_LEVEL}$")
_LEVELS_FIRST = re.compile(rf"(?:\W{{0,4}}(?:技能|skills))?\W{{0,4}}{_MARKED_LEVEL}(?!.*[0-9]\W{{0,4}}$)")
_AFTER_A_COST = re.compile(r"[1248], ?([89]|[12][0-9])(?=$|[;。]|,\s*[^\s0-9])")  # Swimming: 2, 12
_COST_BEFORE = re.compile(r"(?:^|[\s:,、])[0-9.]+/[〈<]?$")
_NEXT_ITEMS_COST = re.compile(r"(?<=[\s,])[0-9.]+/[〈<]?[^\W0-9]")  # 2/水泳 4/登攀12
_UNLOADED = re.compile(
    r"\s*\((?:([0-9]{1,3}) un(?:encumbered|loaded)|(?:無荷[時で]?|unencumbered)[\s:]*([0-9]{1,3}))\)"
)
_ANOTHER_LAYER = re.compile(r"(?:\s?\([^()]{1,30}\))?\s?\+\s?[0-9]{1,3}(?![0-9d])")  # DR 3 (mail) + 1
_UNDER_LOAD = re.compile(r"\s*[\[(]enc[a-z.]*[\])]")  # Move [Enc]: 6[4]
_CAPACITY = rf"(?<=[0-9])\s*/\s*{_WEIGHT}"  # 35/48 lb has its unit at the end
_LEVEL = "無荷|軽荷|並荷|超?重荷|荷重超過|なし|無し|none|light|medium|(?:extra[ -]|x-)?heavy|overloaded"
_AT_A_LEVEL = re.compile(rf"\s*\(\s*({_LEVEL})(?: enc[a-z.]*| load|時)?\)")  # Move 4 (Light)
_LOAD_VALUE = re.compile(
    rf"(?:(?:約|合?計|total)[\s:]*)?(?P<value>(?:{_WEIGHT}(?:{_CAPACITY})?|{_LEVEL})(?:\s*\([^()]*\))?)"
)
# A word after a bare weight is a unit that Karada lacks, unless a value follows and makes it a label.
_STRANGE_UNIT = re.compile(r"\s*[a-zァ-ヶー貫斤]++(?![\s:=-]*[0-9]|\s*:)")
_NEXT_LABEL = re.compile(
    r"[【〈\t|]|(?<=[\s;,、|/])[^\s:;,、|/]{1,12}:"
    r"|(?<=\s)(?:種族|性別|年齢|身長|体重|職業|プレイヤー名?|(?:player|race|age|sex) )(?![一-龠])"
)

_BULLET = re.compile(r"[\s#*_|■□●○◆◇▼・【〈《<-]*(?:\[-?[0-9]+\]\s*|-?[0-9.]+(?:cp)?/)?[【〈《<]?")
# Scores that Karada has no use for, which stand among those that it reads.
_OTHER_SCORE = re.compile(
    r"(?:per(?:ception)?|(?:basic )?lift|bl|dodge|parry"
    r"|block|sm|size|pd|dmg|damage|thr(?:ust)?|sw(?:ing)?"
    r"|知覚力?|よけ|受け|止め"
    r"|受動防御|(?:基本)?致傷力|突き|振り)[\s:】*=]*[+-]?[0-9]"
)


def is_a_table_of_limits(text: str) -> bool:
    return text.startswith(("無荷", "none")) and len(set(_LEVEL_NAMES.findall(text))) > 1


def is_a_score_word(word: str) -> bool:
    return bool(label_of(word) or _OTHER_SCORE.fullmatch(f"{word}0"))


def _however_spaced(word: str) -> str:
    """hit-points is hit points, and 体 力 is padded to the width of 敏捷力."""
    if re.fullmatch("[一-龠]{2,3}", word):
        return " {0,3}".join(word)
    return re.escape(word).replace(r"\ ", r"[\s_-]?")


@cache
def _label_pattern() -> re.Pattern[str]:
    words = "|".join(map(_however_spaced, sorted(words_for_fields(), key=len, reverse=True)))
    may_run_on_from = "|".join(
        f"(?<={word})" for word in ("技能", "能力値", "の", "レベル", "[0-9]kg", "[0-9]点")
    )
    before = rf"(?:(?<![a-z{JAPANESE}])(?<![ァ-ヶ]ー)|{may_run_on_from})"
    return re.compile(
        rf"{before}(?!lifting\s?st(?![a-z/+-]))(?:{words})(?=lv|レベル|技能|は|[^a-z{JAPANESE}]|$|[〇一二三四五六七八九十]+(?![{JAPANESE}]))"
    )


class Mention(NamedTuple):
    """A label in a line. `value` is None where nothing follows that could be one."""

    label: Label
    value: str | None
    start: int
    end: int
    weak: bool = False  # DX-1 or (DX) usually describes a skill, and counts only if nothing better does


def scan(line: str) -> Iterator[Mention]:
    """The labels in one folded line."""
    at = 0
    while found := _label_pattern().search(line, at):
        follows_a_name = not at and _FIRST_ATTRIBUTE.match(line, found.start())
        at = found.end()
        label = label_of(found[0])
        if label and (
            follows_a_name or not _QUALIFIED.search(line[max(0, found.start() - 18) : found.start()])
        ):
            entry = _read_entry(line, label, found.start(), found.end())
            if entry:
                at = max(at, entry.end)
                yield entry
                if entry.label.field == LOADED_MOVE and (level := _AT_A_LEVEL.match(line, at)):
                    at = level.end()
                    yield Mention(Label("encumbrance"), level[1], level.start(1), at)


def opens_with_a_value(line: str) -> bool:
    """Whether a label and its value come first, after any bullet or cost."""
    start = bullet.end() if (bullet := _BULLET.match(line)) else 0
    if _OTHER_SCORE.match(line, start):
        return True
    found = _label_pattern().match(line, start)
    label = label_of(found[0]) if found else None
    entry = _read_entry(line, label, start, found.end()) if found and label else None
    return bool(entry and entry.value)


def _read_entry(line: str, label: Label, start: int, end: int) -> Mention | None:
    if label.field == LOADED_MOVE and (under_load := _UNDER_LOAD.match(line, end)):
        label, end = Label("move"), under_load.end()
    lead = _LEAD_IN.match(line, end)
    assert lead
    at = lead.end()
    # After a colon or 【】 the next word is meant as the value, so an unreadable one is an error.
    announced = bool({":", "="} & set(lead["gap"])) or "】" in lead["close"]
    if label.field == "name":
        opens_line = not line[:start].strip(" \t■●◆・#*|-")
        is_a_row_of_headings = not announced and any(
            map(_heads_a_column, re.split(r"\s*[\t|,]\s*|  +", line[at:])[:9])
        )
        if announced or (opens_line and lead["gap"] and not is_a_row_of_headings):
            return _read_name(line, label, start, at)
        return None
    if label.loose and not _is_meant(line, label, start, at, announced):
        return None
    if (
        label.field in ("move", LOADED_MOVE, *POOLS)
        and not _WORKING.match(line, at)
        and (sum_ := _SUM.match(line, at))
    ):
        return Mention(label, sum_[0], start, sum_.end())
    if label.field in ("iq", "will", "per") and (sum_ := _BONUS.match(line, at)):
        return Mention(label, sum_[0], start, sum_.end())
    if label.field in LOADS:
        if _OF_ANOTHER_WORD.search(line[max(0, start - 6) : start]):
            return None
        unit = lead["remark"] if lead["remark"] in UNITS["weight"] else ""
        return _read_load(line, label._replace(unit=unit), start, at, announced)
    if label.field == "dr" and not line[at : at + 1].isdigit() and (torso := torso_before(line, start)):
        return Mention(label, torso["figure"], torso.start("where"), end)
    if label.field == "dr" and follows_another_part(line[max(0, start - 80) : start]):
        return None
    if label.field == "dr" and (located := by_location(line, end)):
        return Mention(label, located.figure, start, located.end)
    weak = False
    if label.field in SKILLS and (first := _level_first(line, start)):
        return Mention(label, first[1], first.start(), end)
    if label.field in SKILLS and _NEXT_ITEMS_COST.match(line, at) and _COST_BEFORE.search(line[:start][-8:]):
        return Mention(label, None, start, at)
    if label.field in SKILLS and (second := _AFTER_A_COST.match(line, at)):
        return Mention(label, second[1], start, second.end())
    if label.field in SKILLS:
        skill_lead = _SKILL_LEAD_IN.match(line, at)
        assert skill_lead
        bracketed = line[start - 1 : start] in ("〈", "<", "《") and not lead["close"]
        announced |= bool(skill_lead["level"] or skill_lead["dash"] or (bracketed and lead["gap"]))
        at = skill_lead.end()
        of_a_trait = skill_lead["dash"] == "-" and line[start - 1 : start] == "("  # 肥満(登攀-4)
        if of_a_trait or _PENALTY.match(line, end):
            return Mention(label, None, start, at)
        return _read_skill(line, _read_score(line, label, start, at, announced), end)
    if label.field in ("dr", "extra_hp", "extra_fp") and re.match("/[0-9]", line[at : at + 2]):
        at += 1  # as a trait: 防護点/6レベル
    elif label.field.startswith("extra_") and line.startswith("+", at):
        at += 1
    elif label.field in ("dr", "extra_hp", "extra_fp") and re.match("[0-9]+点", line[at : at + 5]):
        pass  # 追加HP10点:5 has its cost last
    elif cost := _COST_FIRST.match(line, at):
        at = cost.end()
    elif label.field in POOLS and lead["gap"] and re.match(r"-[0-9]+\s*/", line[at:]):
        announced = True  # what is left of a pool may be below 0
    elif line.startswith(" - ", at - 1) and _BULLET.fullmatch(line[:start]):  # 体力(ST) - 9
        at += 2
    elif not announced and line[at : at + 1] in ("-", "ー"):
        weak, at = True, at + 1
    elif line[start - 1 : start] == "(" and lead["close"].startswith(")"):
        weak = True
    return _read_score(line, label, start, at, announced)._replace(weak=weak)


def _level_first(line: str, name_start: int) -> re.Match[str] | None:
    """Lv12 水泳 Lv13 登攀: a list that opens with a level and ends with a name has each level first."""
    if not _LEVELS_FIRST.match(line):
        return None
    return _LEVEL_BEFORE.search(line, max(0, name_start - 14), name_start)


def _read_skill(line: str, first: Mention, name_end: int) -> Mention:
    """The first figure is the level, unless another is marked as that, or the first cannot be one."""
    figure = re.fullmatch(r"([0-9]{1,4})(?:\s*/\s*[0-9]+|\s?[-=]?[→>⇒].*)?", first.value or "")
    level = level_after(line, name_end)
    if not level or level.figure == first.value:
        return first
    if figure and int(figure[1]) >= LEVELS.start:
        if not level.marked or line[name_end] == "-":
            return first
        if int(figure[1]) > int(level.figure):  # so it may not be a cost, and both are quoted
            return first._replace(value=f"{figure[1]} {level.figure}", end=level.end)
    return first._replace(value=level.figure, end=level.end)


def _heads_a_column(word: str) -> bool:
    return bool(label_of(word)) or word.partition(" ")[0] in COST_WORDS | LEVEL_WORDS | {"weight", "type"}


def _is_meant(line: str, label: Label, start: int, at: int, announced: bool) -> bool:
    """Whether a loose label gives a value here. Any item has a 重量, but 荷物 15kg is the load."""
    heads_the_line = announced and not line[:start].strip(" \t【■●◆・*-")
    if label.field == "load" and re.match(WEIGHT_WITH_UNIT, line[at:].lstrip("約 ")):
        return bool(_ALL_GEAR.match(line, at)) and (heads_the_line or not line.startswith("重量", start))
    return heads_the_line


def _read_name(line: str, label: Label, start: int, at: int) -> Mention:
    """The name runs up to the next label. Its text is cut from the unfolded line later."""
    ends = [len(line)]
    if other := _NEXT_LABEL.search(line, at + 1):
        ends.append(other.start())
    for found in _label_pattern().finditer(line, at + 1):
        if line[found.start() - 1] in " \t,;、/(" and re.match(r"[\s:=-]*[0-9]", line[found.end() :]):
            ends.append(found.start())
    return Mention(label, line[at : min(ends)], start, min(ends))


def _read_load(line: str, label: Label, start: int, at: int, announced: bool) -> Mention | None:
    if is_a_table_of_limits(line[at:]):
        return None
    if (exponent := _EXPONENT_LOAD.match(line, at)) and not _STRANGE_UNIT.match(line, exponent.end()):
        return Mention(label, exponent[0], start, exponent.end())
    found = _LOAD_VALUE.match(line, at)
    strange_unit = found and found["value"][-1].isdigit() and _STRANGE_UNIT.match(line, found.end())
    if found and not strange_unit:
        return Mention(label, found["value"], start, found.end())
    if label.loose:
        return None
    if found and strange_unit:
        return Mention(label, found["value"] + strange_unit[0], start, strange_unit.end())
    if sum_ := re.match(r"[0-9][^;、。【〈|]*", line[at:]):  # all of it, since its first word may be readable
        return Mention(label, sum_[0], start, at + sum_.end())
    return _unreadable(line, label, start, at, announced)


def _read_score(line: str, label: Label, start: int, at: int, announced: bool) -> Mention:
    if label.field in (*ATTRIBUTES, *POOLS) and (span := RANGE.match(line, at)) and low_end(span[0]):
        return Mention(label, span[0], start, span.end())
    if raised := RAISED.match(line, at):
        return Mention(label, raised[0], start, raised.end())
    if worked := _WORKING.match(line, at):
        at = worked.end()
    number = _SCORE.match(line, at)
    if not number:
        numeral = bool(re.match(rf"[〇一二三四五六七八九十]+(?![{JAPANESE}])|[a-z][0-9]\b", line[at:]))
        return _unreadable(line, label, start, at, announced or numeral)
    end = number.end()
    is_height = label.field == "ht" and _HEIGHT.match(line, end)
    if is_height or (_MEASURE.match(line, end) and not (announced and label.field in ATTRIBUTES)):
        return Mention(label, None, start, at)
    if label.field == LOADED_MOVE and (unloaded := _UNLOADED.match(line, end)):
        return Mention(Label("move"), unloaded[1] or unloaded[2], start, unloaded.end())
    other = (
        (number[1] and _NUMBER_AFTER_BRACKETS.match(line, end))
        or (label.field in SKILLS and _ANOTHER_NUMBER.match(line, end))
        or (label.field == "dr" and _ANOTHER_LAYER.match(line, end))
        or (label.field in POOLS and OTHER_FIGURE.match(line, end))
    )
    if other:
        return Mention(label, number[0] + other[0], start, other.end())
    if label.field == LOADED_MOVE and re.match(
        r"\s*\(\s*[軽並重超][^()]*[0-9]", line[end:]
    ):  # 移動力:6(軽荷で5)
        label = Label("move")
    run_on = any(label.match(line, end) for label in (_label_pattern(), _OTHER_SCORE, _RUNS_ON))
    if run_on or not _SPOILS_A_NUMBER.match(line, end):
        return Mention(label, number[1] or number[2], start, end)
    return Mention(label, number[0] + (_WORD.match(line[end:].lstrip()) or [""])[0], start, end)


def _unreadable(line: str, label: Label, start: int, at: int, announced: bool) -> Mention:
    word = _WORD.match(line, at)
    if announced and word and not is_blank(word[0]) and ":" not in word[0]:
        return Mention(label, word[0], start, word.end())
    return Mention(label, None, start, at)
