"""The regular expression by which a dice client decides to send us a line."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from karada.books.shelf import FEATS
from karada.language.vocabulary import openings
from karada.words.names import fold, hiragana

_SPACE = r"\s　"


@cache
def _forms() -> dict[str, set[str]]:
    """For each folded character, the others that people type for it."""
    typed = [
        *map(chr, range(0x21, 0x7F)),
        *map(chr, range(0xFF01, 0xFFA0)),
        *map(chr, range(0x3041, 0x30F7)),
        "−",
        "ー",
    ]
    typed += [chr(code) + mark for code in range(0xFF66, 0xFF9E) for mark in "ﾞﾟ"]
    forms = defaultdict(set)
    for each in typed:
        forms[hiragana(fold(each))].add(each)
    return forms


def _any_of(characters: str) -> str:
    forms = sorted({form for char in characters for form in _forms().get(char, char)})
    single = "".join("\\" + form if form in "\\]^-[&" else form for form in forms if len(form) == 1)
    voiced = [form for form in forms if len(form) > 1]
    return f"(?:{'|'.join([f'[{single}]', *voiced])})" if voiced else f"[{single}]"


def _word(word: str) -> str:
    folded = hiragana(fold(unicodedata.normalize("NFKC", word)))
    gap = f"(?:[{_SPACE}]|{_any_of('_-')})*"
    return gap.join("".join(map(_any_of, part)) for part in re.split(r"[\s_-]+", folded))


@cache
def command_pattern() -> str:
    """Only plain classes and groups, which Java, JavaScript and Python all read alike."""
    words = openings(tuple(FEATS.values()))[0].spellings
    # A word that begins with another adds nothing to a pattern for how lines start.
    forms = {hiragana(fold(word)) for word in words}
    shortest = sorted(
        form for form in forms if not any(form != other and form.startswith(other) for other in forms)
    )
    digit, d = _any_of("0123456789"), _any_of("d")
    dice = f"{_any_of('s')}?(?:[{_SPACE}]|{_any_of('(+-*/0123456789')})*(?:{digit}{d}|{d}{digit})"
    return f"^[{_SPACE}]*(?:{'|'.join([dice, *map(_word, shortest)])})"
