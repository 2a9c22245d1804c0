"""Lengths, weights, times and speeds, read exactly, in metres, kilograms and seconds."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Self

from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.measures import METRIC, Measures
from karada.words.names import fold, suggestion
from karada.words.phrase import Phrase, quote


class UnitSize(NamedTuple):
    size: int | Fraction = 0
    game: str = ""  # the name of a game unit, whose size is a book's to say and a result's to show


def _units(*rows: tuple[UnitSize, str]) -> dict[str, UnitSize]:
    return {name: unit for unit, names in rows for name in names.split()}


UNITS = {
    "length": _units(
        (UnitSize(Fraction(1, 1000)), "mm ミリ ミリメートル millimeter millimeters millimetre millimetres"),
        (
            UnitSize(Fraction(1, 100)),
            "cm センチ センチメートル centimeter centimeters centimetre centimetres",
        ),
        (UnitSize(1), "m メートル メーター meter meters metre metres"),
        (UnitSize(1000), "km キロ キロメートル kilometer kilometers kilometre kilometres"),
        (UnitSize(game="in"), "in インチ inch inches"),
        (UnitSize(game="ft"), "ft フィート foot feet"),
        (UnitSize(game="yd"), "yd yds ヤード yard yards"),
        (UnitSize(game="mi"), "mi マイル mile miles"),
    ),
    "weight": _units(
        (UnitSize(Fraction(1, 1000)), "g グラム gram grams"),
        (UnitSize(1), "kg kgs キロ キログラム kilo kilos kilogram kilograms"),
        (UnitSize(1000), "t トン tonne tonnes"),
        (UnitSize(game="lb"), "lb lbs ポンド pound pounds"),
        (UnitSize(game="oz"), "oz オンス ounce ounces"),
    ),
    "time": _units(
        (UnitSize(1), "s sec secs 秒 秒間 second seconds ターン turn turns"),
        (UnitSize(60), "min mins 分 分間 minute minutes"),
        (UnitSize(3600), "h hr hrs 時間 hour hours"),
        (UnitSize(86400), "d 日 日間 day days"),
    ),
}
Sizes = Mapping[str, int | Fraction]
_PER = {"毎秒": "s", "秒速": "s", "毎分": "min", "分速": "min", "毎時": "h", "時速": "h"}
SPEED_WORDS = tuple(_PER)

# A comma only groups threes: 1,5 might be one and a half, or a slip.
NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+"
_PART = re.compile(rf"({NUMBER})\s*([^\s0-9.,/+-]*)\.?\s*")
# 5'6", with any of the marks that a keyboard or a word processor gives.
_FEET, _INCHES = r"['′’](?!['′’])", r"[\"”]|['′’]{2}"
_FEET_AND_INCHES = rf"(?:({NUMBER})\s*{_FEET}[\s-]*)?(?:({NUMBER})\s*(?:{_INCHES})?)?"
LONGEST = 60


class Converted(Fraction):
    """A value that was given in a game unit, and remembers how."""

    typed = ""

    def given_as(self, typed: str) -> Self:
        self.typed = typed
        return self

    @property
    def unit(self) -> str:
        """Of a length: the first that was typed, or nothing if that is no game unit."""
        return UNITS["length"][_PART.findall(self.typed)[0][1]].game

    @property
    def is_in_feet(self) -> bool:
        return self.unit in ("ft", "in")

    def __reduce__(self) -> tuple[type, tuple[int, int], dict[str, str]]:
        return Converted, self.as_integer_ratio(), {"typed": self.typed}


class Bare(Fraction):
    """A weight that was typed with no unit. It is kilograms, unless `as_meant` by a book in pounds."""


class Unitless(Fraction):
    """A length that was typed with no unit. It is metres, but for a march a person may have meant km."""


_WITH_NO_UNIT: dict[str, type[Fraction]] = {"weight": Bare, "length": Unitless}


def as_meant(value: Fraction, dimension: str, measures: Measures) -> Fraction:
    if isinstance(value, Bare):
        return Fraction(value * (measures.sizes["lb"] if measures.is_imperial else 1))
    if isinstance(value, Converted) and dimension != "weight":  # a pound is the same in every book
        return read_quantity(value.typed, dimension, sizes=measures.sizes)
    return value


def read_number(digits: str) -> Fraction:
    return Fraction(digits.replace(",", ""))


def read_quantity(typed: str, dimension: str, *, bare: bool = True, sizes: Sizes = METRIC.sizes) -> Fraction:
    """Read a length, weight, time or speed. With `bare`, a number alone is in the base unit."""
    text = fold(typed).strip().removeprefix("+")
    if len(text) > LONGEST:
        raise _unreadable(typed, dimension)
    if re.match(r"-\s*[0-9.]", text):
        raise KaradaError("value.negative", value=quote(typed))
    if re.fullmatch(NUMBER, text):
        if not bare:
            raise KaradaError(f"value.needs_unit.{dimension}", value=quote(typed))
        return _WITH_NO_UNIT.get(dimension, Fraction)(read_number(text))
    if not text[-1:].isalpha() and (feet := re.fullmatch(_FEET_AND_INCHES, text)):
        text = "".join(
            f"{number}{unit}" for number, unit in zip(feet.groups(), ("ft", "in"), strict=True) if number
        )
    if dimension == "time":
        text = re.sub("分半$", "分30秒", re.sub("時間半$", "時間30分", text))
    if dimension == "speed":
        return _read_speed(text, typed, sizes)
    return _sum_of_parts(text, typed, dimension, dimension, sizes)


def _read_speed(text: str, typed: str, sizes: Sizes) -> Fraction:
    for word, unit in _PER.items():
        if text.startswith(word) or text.endswith(word):
            text = f"{text.replace(word, '', 1)}/{unit}"
    length, slash, time = (part.strip() for part in text.partition("/"))
    if not slash:
        raise _unreadable(typed, "speed")
    metres = _sum_of_parts(length, typed, "length", "speed", sizes)
    time = "h" if time == "時" else time
    seconds = _sum_of_parts(time if re.match(NUMBER, time) else f"1{time}", typed, "time", "speed", sizes)
    if not seconds:
        raise _unreadable(typed, "speed")
    return Converted(metres / seconds).given_as(text) if isinstance(metres, Converted) else metres / seconds


def _sum_of_parts(text: str, typed: str, dimension: str, wanted: str, game: Sizes) -> Fraction:
    """One number with its unit, or several in falling units, as in 1分30秒."""
    units = UNITS[dimension]
    parts = list(_PART.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text or not all(part[2] for part in parts):
        raise _unreadable(typed, wanted)
    for name in (part[2] for part in parts if part[2] not in units):
        if any(name in others for others in UNITS.values()):
            raise _unreadable(typed, wanted)
        hint = suggestion(name, units)
        raise KaradaError(
            "value.unknown_unit",
            value=quote(typed),
            unit=name,
            hint=hint,
            example=Phrase(f"example.{wanted}"),
        )
    sizes = [game.get(units[part[2]].game, units[part[2]].size) for part in parts]
    if sizes != sorted(set(sizes), reverse=True):
        raise _unreadable(typed, wanted)
    total = sum((read_number(part[1]) * size for part, size in zip(parts, sizes, strict=True)), Fraction(0))
    return Converted(total).given_as(text) if any(units[part[2]].game for part in parts) else total


def _unreadable(typed: str, dimension: str) -> KaradaError:
    return KaradaError(
        "value.unreadable",
        value=quote(typed),
        kind=Phrase(f"kind.{dimension}"),
        example=Phrase(f"example.{dimension}"),
    )
