"""Tells a table's talk from a feat, when both begin with a feat's word."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from karada.books.shelf import FEATS
from karada.books.stats import FIELDS
from karada.chat.asked import HOUSE_RULE, OTHER_INPUTS, ChatQuestion
from karada.feats import Check, Fall, March
from karada.inputs.declare import inputs_of
from karada.inputs.quantities import UNITS
from karada.language import tokens
from karada.language.lines import without_comment
from karada.language.roster import PartyNames
from karada.language.vocabulary import JAPANESE, Meaning, Words, openings, vocabulary
from karada.words.names import spellings, squash, suggestion

# What sentences are made of, and no feat is: small words, words of time, particles and endings.
_SENTENCE = re.compile(
    r"""(?:a|an|the|this|that|these|those|some|any|every|each|more|my|your|our|his|her|its|their
    |i|me|you|u|we|us|he|him|she|it|they|them|is|are|was|were|be|been|am|do|does|did|has|have|had|can
    |and|or|but|so|if|then|than|not|just|too|very|only|of|to|in|into|on|at|for|from|by|with|about|out|off
    |away|ago|late|later|early|soon|now|again|first|next|last|already|maybe|what|when|where|why|how
    |today|tonight|tomorrow|yesterday|daily|weekly|[a-z]+day|nd|rd|th|pm
    |lol|lmao|haha|omg|wow|ok|okay|yes|yeah|no|sorry|please|pls|thanks|anyone|done|w+)$
    |(?:の|けど|から|より|って|とか|なら|なんて|だ|で|に|も|まで|し|ま)
    |.*(?:[くぐ]らい|ほど|[毎今昨明]日|予定|無理|苦手|得意|笑|[たてよねかなわぞいるすうだろ][ー〜~w]*$)""",
    re.VERBOSE,
)
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")
_LETTERS = re.compile(r"[a-z]+|.", re.DOTALL)
_LONGEST_JAPANESE_WORD = 7


class _Kind(Enum):
    KNOWN = auto()
    NUMBER = auto()
    TIME = auto()
    SIZE = auto()  # a length, a weight or a chance
    SCORE = auto()  # a name with its number, as in ST12, even if the name is misspelt
    UNKNOWN = auto()


class _Piece(NamedTuple):
    kind: _Kind
    text: str


def is_talk(typed: str, asked: ChatQuestion) -> bool:
    """Whether a line that reads as a feat does so by accident, as "March 3", "fall 2024" and "high 5" do."""
    activity = asked.line.activity
    pieces = list(_pieces(typed, ()))
    numbers = [text for kind, text in pieces if kind is _Kind.NUMBER]
    if asked.is_a_sentence and not (asked.names_someone or "odds" in asked.line.values):
        return not is_a_slip(typed, (), False)
    if any(kind in (_Kind.SIZE, _Kind.TIME) for kind, _ in pieces) or asked.names_someone:
        return False
    if activity is March:
        return True
    if len(pieces) != 2 or not numbers or activity is Check:
        return False
    own_names = map(squash, (activity.name, *spellings(f"feat.{activity.name}")))
    return squash(pieces[0].text) not in own_names or (activity is Fall and bool(_YEAR.fullmatch(numbers[0])))


def is_a_slip(typed: str, names: Sequence[str], may_be_no_feat: bool) -> bool:
    """Whether a line that cannot be played was meant to be: it has a feat's numbers, and little else."""
    pieces = list(_pieces(typed, names))
    kinds = [kind for kind, _ in pieces]
    unknown = [text for kind, text in pieces if kind is _Kind.UNKNOWN]
    has_size, has_score = _Kind.SIZE in kinds, _Kind.SCORE in kinds
    if any(map(_is_of_a_sentence, unknown)):
        return has_size and has_score and len(unknown) == 1 and unknown[0].isascii()  # swim 200m with ST12
    if has_score or _is_a_check(pieces):
        return len(unknown) <= 1 + has_size
    if may_be_no_feat:
        return False
    if has_size:
        return len(unknown) <= 1 or sum(not _is_misspelt(word) for word in unknown) <= len(unknown) / 2
    if kinds[1:] == [_Kind.NUMBER, _Kind.UNKNOWN]:  # swim 200 metrs
        return bool(suggestion(unknown[0], tokens.UNIT_NAMES)) or pieces[1].text + unknown[0] in typed
    return _Kind.TIME in kinds and not unknown


def _is_of_a_sentence(word: str) -> bool:
    is_a_clause = JAPANESE.search(word) and len(word) > _LONGEST_JAPANESE_WORD
    return bool(is_a_clause or _SENTENCE.match(word))


def _is_misspelt(word: str) -> bool:
    return bool(suggestion(word, _vocabulary()[0].spellings))


def _is_a_check(pieces: Sequence[_Piece]) -> bool:
    """A check has no size to tell it by, but says at once what it is rolled on."""
    start = {squash(text) for _, text in pieces[:2]}
    bases = {squash(word) for key in inputs_of(Check)["what"].choices.values() for word in spellings(key)}
    has_a_number = any(kind is not _Kind.KNOWN and re.search("[0-9]", text) for kind, text in pieces)
    return bool(start & set(map(squash, spellings("feat.check"))) and start & bases and has_a_number)


def _vocabulary() -> tuple[Words, dict[str, list[Meaning]]]:
    declared: tuple[type, ...] = tuple(FEATS.values())
    return vocabulary((*(field for each in declared for field in inputs_of(each).values()), *OTHER_INPUTS))


def _pieces(typed: str, names: Sequence[str]) -> Iterator[_Piece]:
    line, roster = HOUSE_RULE.sub(" ", without_comment(typed)), PartyNames(names)
    at = start = 0  # all from `start` to `at` is unknown
    while at < len(line):
        end, kind = _known_at(line, at, roster, in_a_word=start < at)
        if end == at:
            at += len((_LETTERS.match(line, at) or " ")[0])
            continue
        if word := line[start:at]:
            is_a_label = kind is _Kind.NUMBER and _is_misspelt(word)
            yield _Piece(_Kind.SCORE if is_a_label else _Kind.UNKNOWN, word)
        if kind:
            yield _Piece(kind, line[at:end])
        at = start = end
    if start < at:
        yield _Piece(_Kind.UNKNOWN, line[start:])


def _known_at(line: str, at: int, roster: PartyNames, in_a_word: bool) -> tuple[int, _Kind | None]:
    """Where the next known thing ends. A gap or a particle is of no kind."""
    if (gap := tokens.GAP.match(line, at)) and gap[0]:
        return gap.end(), None
    if member := roster.at(line, at):
        return member.end, _Kind.KNOWN
    if counted := tokens.COUNT.match(line, at) or (line[at].isdigit() and tokens.DICE.match(line, at)):
        return counted.end(), _Kind.NUMBER
    if amount := tokens.AMOUNT.match(line, at):
        unit = (amount["unit"] or "").strip()
        return amount.end(), _Kind.TIME if unit in UNITS["time"] else _Kind.SIZE if unit else _Kind.NUMBER
    words, meanings = _vocabulary()
    found = [word for each in (words, openings(tuple(FEATS.values()))[0]) if (word := each.at(line, at))]
    if found:
        word = max(found, key=lambda word: word.end())
        is_a_label = any(meaning.field.name in FIELDS for meaning in meanings.get(squash(word[0]), ()))
        is_a_score = at and is_a_label and tokens.BARE_NUMBER.match(line, word.end())
        return word.end(), _Kind.SCORE if is_a_score else _Kind.KNOWN
    if not in_a_word and (particle := tokens.PARTICLE.match(line, at)):
        end, kind = _known_at(line, at + 1, roster, True) if at + 1 < len(line) else (at, None)
        if kind and end > at + 1:
            return particle.end(), None
    return at, None
