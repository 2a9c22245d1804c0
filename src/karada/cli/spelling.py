"""Mends what keyboards and shells do to a command line: wide dashes, wide spaces and parted units."""

import re
from collections.abc import Sequence

from karada.inputs.quantities import UNITS
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import quote

_FEET_THEN_INCHES = r"[0-9.]+(?:ft|feet|foot|フィート) [0-9.]+(?:in|inch|inches|インチ)"


def plainly(arguments: Sequence[str]) -> list[str]:
    # With Japanese input on, the space bar gives a wide space, at which shells do not split.
    words = [*arguments[0].split("\u3000"), *arguments[1:]] if arguments else []
    return [_with_plain_dashes(word) for word in words]


def _with_plain_dashes(word: str) -> str:
    """An option typed full-width, or with the long dash that phones put for two hyphens."""
    if word.isascii() and word.islower():
        return word
    if word[:1] in "-－−ー—–" and (
        found := re.match(r"(?:[-－−ー]{2}|[—–])([^\s=＝-][^=＝]*)(?:[=＝](.*))?$", word, re.S)
    ):
        return f"--{fold(found[1])}" + ("" if found[2] is None else f"={found[2]}")
    return word


def is_unit_of(number: str, word: str) -> bool:
    unit = fold(word).partition("/")[0]
    return number[-1:].isdigit() and (unit == "%" or any(unit in units for units in UNITS.values()))


def with_units_rejoined(words: Sequence[str]) -> list[str]:
    joined: list[str] = []
    for word in words:
        if joined and is_unit_of(joined[-1], word):
            joined[-1] += word
            if re.fullmatch(_FEET_THEN_INCHES, fold(" ".join(joined[-2:]))):
                joined[-2:] = [" ".join(joined[-2:])]
        else:
            joined.append(word)
    return joined


def by_position(words: Sequence[str], names: Sequence[str]) -> dict[str, str]:
    """The words as the named arguments. A unit that a space has parted from its number goes back to it."""
    joined = with_units_rejoined(words)
    if len(joined) > len(names):
        raise KaradaError("cli.extra_word", word=quote(joined[len(names)]))
    return dict(zip(names, joined, strict=False))
