"""The regular expression by which a dice client decides to send us a line."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from karada.books.shelf import BOOK, FEATS, USUAL_BOOK
from karada.feats.aliases import ROPE
from karada.feats.kinds import Basis
from karada.language import repeats
from karada.language.dice import TABLES, VERSION
from karada.language.headings import CROWDS
from karada.language.name_parts import parts_of
from karada.language.teams import COMPANY_STARTS
from karada.language.vocabulary import openings
from karada.words.catalogue import LANGUAGES, wording
from karada.words.names import fold, hiragana, spellings

_SPACE = r"\s　"
_DIGITS = "0123456789"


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


def _starts(words: Iterable[str]) -> str:
    # A word that begins with another adds nothing to a pattern for how lines start.
    forms = {hiragana(fold(word)) for word in words}
    shortest = (
        form for form in forms if not any(form != other and form.startswith(other) for other in forms)
    )
    return "|".join(map(_word, sorted(shortest)))


def _dice() -> str:
    """How every line starts that `looks_like_dice`."""
    ends, starts, d = _any_of(_DIGITS + ")"), _any_of(_DIGITS + "("), _any_of("d")
    odds = f"(?:(?:{_starts(spellings('input.odds'))})[{_SPACE}]*)?"
    numbers = f"(?:[{_SPACE}]|{_any_of(_DIGITS + '()+-*/ucrf')})*"
    pool = f"{ends}(?:{_any_of('bru')}|{_word('ty')}|{_word('tz')}){starts}"
    calculation = f"{_any_of('c')}{_any_of('+-')}*{starts}"
    words = _starts(["choice", VERSION, *TABLES])
    return f"{odds}{_any_of('s')}?(?:{numbers}(?:{ends}{d}|{d}{starts}|{pool})|{calculation}|{words})"


@lru_cache(maxsize=8)
def command_pattern(names: tuple[str, ...] = ()) -> str:
    """Only plain classes and groups, which Java, JavaScript and Python all read alike.

    Before its feat a line may have a size (300m走る), a rope, a book, 二人で, or enough of one of `names`.
    """
    digit = _any_of(_DIGITS)
    books = (
        word for name, key in BOOK.choices.items() if name != USUAL_BOOK for word in (name, *spellings(key))
    )
    leads = [f"(?:{digit}|{_starts([wording(ROPE['rope'], 'ja'), *books])}).{{0,30}}"]
    if names:
        called = [each for name in names for each in (name, *parts_of(name))]
        leads.append(_any_of("".join(name[:1] + hiragana(fold(name))[:1] for name in called)) + ".*")
        leads.append(f"(?:{_starts(COMPANY_STARTS)}).{{0,30}}")
    # A scene may open with who plays, or with its deadline on a line of its own.
    crowds, within = (
        _starts(wording(key, lang) for key in keys for lang in LANGUAGES)
        for keys in (CROWDS.values(), ["input.within"])
    )
    leads.append(f"(?:{crowds})(?:[{_SPACE}]|{_any_of(':が')})*")
    leads.append(f"(?:{digit}.{{0,12}})?(?:{within}).{{0,12}}[\\r\\n]+.*")
    feats = f"(?:{'|'.join(leads)})?(?:{_starts(openings(tuple(FEATS.values()))[0].spellings)})"
    # Only 敏捷力判定, since "will check" and "health check" are talk.
    bases = _starts(word for key in Basis.keys.values() for word in spellings(key))
    check = f"(?:{bases}).{{0,8}}{_word(wording('feat.check', 'ja'))}"
    words = "|".join(map(_word, repeats.WORDS))
    repeat = f"{_any_of('s')}?(?:{words}){digit}+(?:[{_SPACE}]|{_any_of(',')})+"
    return f"^[{_SPACE}]*(?:{repeat})*(?:{_dice()}|{feats}|{check})"
