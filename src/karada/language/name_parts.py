"""What is enough of a name: its start, or a part of it, as "Odo" is of "Father Odo"."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from karada.books.shelf import FEATS
from karada.characters.people import EVERYONE, OVERRIDES
from karada.inputs.declare import inputs_of
from karada.language import tokens
from karada.language.vocabulary import Words, openings, vocabulary
from karada.scenes.options import Options
from karada.scenes.subjects import LEGS
from karada.words.names import fold, spellings, squash

# Japanese has no spaces, so a word ends where the script changes, and 太郎 may be any ending of 山田太郎.
_WORD = re.compile(r"[ァ-ヶー]+|[ぁ-んー]+|[一-龠々]+|[^\W\d_ぁ-ー一-龠々]+(?:['’][^\W\d_]+)?")
_KANJI = re.compile("[一-龠]")
_MOST_WORDS = 6
# "I run 5km" says nothing of Ivan.
_SMALL_WORDS = re.compile(
    "a|an|and|as|at|by|for|he|i|if|is|it|me|my|no|of|on|or|she|so|the|they|to|up|we|you"
)


@lru_cache(maxsize=1024)
def parts_of(name: str) -> tuple[str, ...]:
    """Each run of its whole words, folded. A number or one letter is none."""
    plain = fold(name)
    words = list(_WORD.finditer(plain))[:_MOST_WORDS]
    starts = [word.start() for word in words]
    starts += [at for word in words if _KANJI.match(word[0]) for at in range(*word.span())[-3:-1]]
    runs = (plain[start : word.end()] for start in starts for word in words)
    return tuple(dict.fromkeys(run for run in runs if run[1:] and run != plain))


def called_by(typed: str, names: Iterable[str]) -> list[str]:
    """All whom it could mean. A word of the rules is never a part: "will" is not Old Will."""
    form = squash(typed)
    holding = (name for name in names if form and form in squash(name))
    return [
        name
        for name in holding
        if squash(name).startswith(form)
        or (form in map(squash, parts_of(name)) and not means_something(fold(typed)))
    ]


def means_something(word: str) -> bool:
    """Whether it is all known words and amounts, to any feat or scene."""
    if word in tokens.UNIT_NAMES or _SMALL_WORDS.fullmatch(word):
        return True
    at = 0
    while found := (
        next(filter(None, (words.at(word, at) for words in _known())), None)
        or tokens.COUNT.match(word, at)
        or tokens.AMOUNT.match(word, at)
    ):
        at = found.end()
    return at == len(word)


@cache
def _known() -> tuple[Words, ...]:
    feats = tuple({**FEATS, **LEGS}.values())
    declared: tuple[type, ...] = (*feats, Options)
    fields = (*(field for each in declared for field in inputs_of(each).values()), *OVERRIDES.values())
    own = (word for key in ("script.then", "script.else", "script.others") for word in spellings(key))
    return vocabulary(fields)[0], openings(feats)[0], Words([*own, *EVERYONE])
