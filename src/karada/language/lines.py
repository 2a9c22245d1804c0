"""Reads a feat and its values from one line, in either language and in any order."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from karada.books.shelf import FEATS
from karada.feats import Activity
from karada.inputs.declare import Input
from karada.language import tokens
from karada.language.reader import NoFeat, Reader
from karada.language.roster import PartyNames
from karada.language.vocabulary import JAPANESE, Opening, openings
from karada.words.errors import KaradaError
from karada.words.names import fold, squash, unknown
from karada.words.phrase import Phrase, quote

LONGEST_LINE = 1000
_MOST_TRIED = 20  # of a line's words that could be its feat
_IN_A_WORD = re.compile("[一-龠]{2}$")  # a reading that stops after the 山 of 山賊


class FeatLine(NamedTuple):
    activity: type[Activity]
    values: dict[str, Any]  # by input name, with the party's names under "who"
    lang: str


def folded(typed: str) -> str:
    if len(typed) > LONGEST_LINE:
        raise KaradaError("value.too_long", value=quote(typed), most=LONGEST_LINE)
    return tokens.FEET_AND_INCHES.sub(_with_named_units, fold(typed).strip())


def _with_named_units(found: re.Match[str]) -> str:
    """5'6" and 5 ft 6 in become 5ft6in. A name in quotes stays as it is."""
    sizes = {"ft": found["feet"], "in": found["inches"] or found["alone"]}
    return "".join(number + unit for unit, number in sizes.items() if number) or found[0]


def without_comment(typed: str) -> str:
    return folded(typed).partition("#")[0].strip()


def language_of(typed: str) -> str:
    """That of the feat's word, or else of the first word."""
    line = fold(typed[:LONGEST_LINE]).partition("#")[0].strip()
    feat = next(openings(tuple(FEATS.values()))[0].within(line), None)
    text = feat[0] if feat else line
    return "ja" if JAPANESE.search(text) and not re.match("[a-z]", text) else "en"


def read_line(
    typed: str, activities: Iterable[type[Activity]], others: Iterable[Input[Any]], names: Iterable[str] = ()
) -> FeatLine:
    """`others` are the inputs that may be given besides the activity's own, and `names` are a party's."""
    line, activities, others = folded(typed), tuple(activities), tuple(others)
    roster, (words, meanings) = PartyNames(names), openings(activities)
    failures: dict[tuple[bool, int, int], KaradaError] = {}
    found = list(islice(words.within(line), _MOST_TRIED))
    for feat in found:
        is_whole = not any(
            each.start() < feat.start() < each.end() for each in found
        )  # not 飛び降りる's 降りる
        for opening in meanings[squash(feat[0])]:  # 背負う is a lift, unless a distance makes it a haul
            reader = Reader(line, opening, others, roster)
            is_a_verb = is_whole and _is_a_verb(feat, opening)
            try:
                if reader.read_up_to(feat.start()):
                    return FeatLine(opening.activity, reader.read(feat), "en" if feat[0].isascii() else "ja")
                if is_a_verb and reader.reached < feat.start():
                    raise reader.stopped_before(feat.start())
            except KaradaError as error:
                if is_a_verb or not _IN_A_WORD.match(line, feat.start(), reader.reached + 1):
                    failures[is_a_verb, reader.reached, -feat.start()] = error
    if failures:
        raise failures[max(failures)]  # that of the written verb whose reading got furthest
    reader = Reader(line, None, others, roster)
    reader.read_up_to(len(line))
    word = (tokens.UNKNOWN.match(line, reader.reached) or tokens.UNKNOWN.match(line) or [""])[0]
    listed = [Phrase(f"feat.{each.name}") for each in activities]
    problem = unknown(word, words.spellings, listed).problem
    raise NoFeat(problem.key, **problem.values)


def read_values(typed: str, inputs: Iterable[Input[Any]]) -> dict[str, Any]:
    """A line that names no feat."""
    return Reader(folded(typed), None, tuple(inputs), PartyNames()).read()


def _is_a_verb(feat: re.Match[str], opening: Opening) -> bool:
    """Not a surface or a kind that only implies the feat, nor the skill in "swimming 12"."""
    return not tokens.BARE_NUMBER.match(feat.string, feat.end()) if opening.alias else not opening.meanings
