"""Skills that have no field of their own, and body weight, as people write them."""

import re
from functools import partial
from unicodedata import normalize

from karada.books.skills import NAMED_SKILLS, skill_named
from karada.books.stats import FIELDS
from karada.inputs.kinds import NAME
from karada.sheets.draft import SheetDraft
from karada.sheets.labels import COST_WORDS, LEVEL_WORDS, TOTAL_WORDS, label_of
from karada.sheets.near_misses import misspelt_skill
from karada.sheets.skill_levels import LEVELS, level_after
from karada.sheets.traced import Traced
from karada.words.names import fold
from karada.words.phrase import Phrase, quote

_NFKC = partial(normalize, "NFKC")
_COST = r"[\[{][^\[\]{}]{0,12}[\]}]|\(?(?<![0-9.])[0-9.]{1,5}\s?(?:cp|pts?\b|points?\b|点)\)?"
_BASE = "(?:dx|iq|ht|st|per|will|敏捷力?|知力|生命力|体力|知覚|意志力?)"
# How a generator describes a skill before its level: (A), DX+1, IQ/H.
_DESCRIPTION = (
    rf"\((?:(?:{_BASE}|[pm]|[肉精]体?神?)/)?(?:e|a|h|vh|易|並|難|至難)\)|\([0-9.]+\)(?=\s*[-:=]?\s*[0-9])"
    rf"|(?<![a-z]){_BASE}(?:/(?:[eahv]+|[易並難]|至難))?(?:\s?[-+][0-9]+(?=\s*[-:=\[{{]|\s+[0-9]))?(?![a-z])(?![-+]?[0-9])"
)
_NOT_A_LEVEL = re.compile(f"{_COST}|{_DESCRIPTION}", re.I)
_LETTER = r"[^\W\d_]"
_NAMED = (
    rf"(?<!{_LETTER})(?P<open>[〈<《]?)"
    rf"(?P<name>(?!lv|レベル){_LETTER}(?:(?!レベル|lv\.?\s?[0-9]){_LETTER}"
    rf"|[-'’&・/ ](?!レベル|lv|level){_LETTER}){{0,40}}+"
    r"(?:(?<=/tl)[0-9]{1,2}\^?)?!?(?:\s?\([^()0-9]{1,40}\))?(?:/tl[0-9]{0,2})?)"
)
_BEFORE_BRACKETS = re.compile(rf"{_NAMED}(?=[〉>》]?(?:[☆★*][0-9]?)?\s?[(\[])", re.I)
_SKILL = re.compile(
    _NAMED + r"[〉>》]?[\s:=_|*.…]{0,40}+-?\s{0,3}(?:lv\.?|level|レベル)?\s?(?P<level>[0-9]{1,2})"
    r"(?![0-9d%]|[./+-][0-9]|\s?(?:k?m|kg|lbs?)\b|[歳年人回])",
    re.I,
)
_LAST_FIGURES = re.compile(r"[ \t]+([0-9]{1,2})[\s0-9]*$")
_WEIGHT = re.compile(
    r"(?:体重|body weight|(?:^|(?<=[,;|.:/\t\"'])|(?<=  ))\s*\**(?:weight|wt\.?)"
    r"|(?<=[0-9] )weight|\bweighs)"
    r"[】*\s:=]*(?:約\s*)?"
    r"([0-9]{1,4}(?:,[0-9]{3})?(?:\.[0-9]{1,3})?\s*(?:kg|キロ|lbs?|pounds|ポンド|#))"
)
_BARE_WEIGHT = re.compile(r"(?:[,;.] |[、。])([0-9]{1,4} ?(?:kg|lbs?))(?=[,;.、。]|$)")
_OF_A_BODY = re.compile(r"体重|body weight|^\W*weight\W*:|\b(?:height|age)\b")


def read_skills(draft: SheetDraft, text: str, listed: bool) -> str:
    """In a list of skills every item is one. Elsewhere it must be known, or in 〈〉. Gives what is left."""
    plain = (text if isinstance(text, Traced) else Traced(text)).folded(_NFKC)

    def keep(found: re.Match[str], level: int, end: int) -> bool:
        name = found["name"]
        is_a_skill = listed or found["open"] == "〈" or skill_named(name)[0] in NAMED_SKILLS
        is_a_heading = fold(name) in COST_WORDS | LEVEL_WORDS | TOTAL_WORDS or label_of(name)
        if not is_a_skill or is_a_heading or level not in LEVELS:
            return False
        if isinstance(text, Traced) and draft.text:
            draft.reading = plain.source(found.start("name"), end)
        _keep(draft, name, level)
        return True

    def take(found: re.Match[str]) -> str:
        level, after = int(found["level"]), _LAST_FIGURES.match(found.string, found.end())
        may_be_a_cost = after and int(after[1]) > level  # Cooking 4 12
        return ";" if not may_be_a_cost and keep(found, level, found.end()) else found[0]

    rest = plain.replace("−", "-")
    for named in _BEFORE_BRACKETS.finditer(rest):
        given = level_after(rest, named.end())
        if given and given.marked and keep(named, int(given.figure), given.end):
            rest = rest[: named.start()] + ";" * (given.end - named.start()) + rest[given.end :]
    return _SKILL.sub(take, _NOT_A_LEVEL.sub(lambda found: " " * len(found[0]), rest))


def _keep(draft: SheetDraft, name: str, level: int) -> None:
    meant = misspelt_skill(name)
    if meant and meant not in draft.values:
        draft.values[meant] = level
        draft.mark(meant)
        draft.warn(Phrase("note.misspelt", words=quote(name), label=FIELDS[meant].label))
    else:
        draft.add_skill(name, level)


def put_skill(draft: SheetDraft, heading: str, value: str) -> bool:
    """Whether a column or a parameter is a skill, in which case it is kept."""
    name = re.sub(r"(?i)\s*(?:技能|\bskill)$", "", heading[: NAME.longest].strip())
    is_a_skill = name != heading.strip() or name.startswith("〈") or skill_named(name)[0] in NAMED_SKILLS
    level = re.fullmatch(r"(?:lv\.?)?\s*([0-9]{1,4})(?:\.0+)?(?:レベル)?", fold(value[:20]).strip())
    return bool(is_a_skill and level and draft.add_skill(name, int(level[1])))


def read_body_weight(draft: SheetDraft, lines: list[Traced], named: Traced | None) -> None:
    """A plain "Weight" may be the gear's, so it must head a line, go with a height or an age, outweigh a load
    that is given apart, or be in the line with the name and attributes. There, outweighing needs no label."""
    is_of_a_body = any(map(_OF_A_BODY.search, lines))
    for line in lines:
        labelled = _WEIGHT.search(line)
        if line is not named and labelled and "weighs" in labelled[0]:  # as anything may, in a sentence
            continue
        if found := labelled or (_BARE_WEIGHT.search(line) if line is named else None):
            weight = found[1].replace("#", "lb")
            # Nobody has fewer kilograms than ST, so that would be a weapon's.
            least = draft.values.get("load", 0) or (labelled and line is named and draft.values.get("st"))
            if (labelled and is_of_a_body) or (least and least < FIELDS["load"].read(weight)):
                draft.reading = line.source(*found.span())
                draft.set_body_weight(weight)
                return
