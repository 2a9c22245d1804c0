"""Exact numbers as people read them."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, floor

from karada.words.catalogue import wording
from karada.words.measures import IMPERIAL, in_force

Exact = int | Fraction
Rounding = Callable[[Fraction], int]
_MOST_PLACES = 9
_TYPED_PLACES = 6


def simplest(value: Exact) -> Exact:
    """A whole number as an int, which is many times quicker to work with."""
    return value.numerator if value.denominator == 1 else value


def ratio(dividend: Exact, divisor: Exact) -> Exact:
    whole, left = divmod(dividend, divisor)
    return Fraction(dividend, divisor) if left else whole


def decimal(value: Exact, places: int = 12) -> str:
    """Rounded half up to at most `places` decimals, with no trailing zeros and no exponent."""
    if value.denominator == 1:
        return str(value.numerator)
    scaled = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    whole, part = divmod(scaled, 10**places)
    sign = "-" if value < 0 and scaled else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def percent(chance: Exact) -> str:
    """To one decimal. Only what is certain or impossible reads 100% or 0%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    tenths = (2000 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if tenths == 0:
        return "<0.1%"
    return ">99.9%" if tenths == 1000 else f"{tenths // 10}.{tenths % 10}%"


def _with_unit(value: Exact, unit: str, lang: str, places: int = _MOST_PLACES) -> str:
    return wording(f"unit.{unit}", lang).format(n=decimal(value, places))


def _tidy(value: Exact, places: int, rounding: Rounding) -> Fraction:
    """To `places` decimals, or as many more as a small value needs to keep two figures."""
    while 0 < abs(value) * 10**places < 10 and places < _MOST_PLACES:
        places += 1
    return Fraction(rounding(Fraction(value) * 10**places), 10**places)


def _nearest(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def ends_within(value: Exact, places: int) -> bool:
    return pow(10, places, value.denominator) == 0


def length(metres: Exact, lang: str, rounding: Rounding = _nearest, kept: int = 0) -> str:
    """What could have been measured with a tape, or has at most `kept` decimals, is not rounded."""
    if in_force().is_imperial:
        return _yards(metres, lang, rounding, kept)
    if not ends_within(metres, max(kept, 3 if metres < 10 else 2)):
        places = 2 if metres < 10 else 1 if metres < 1000 else 0
        metres = _tidy(metres, places + (rounding is not _nearest and metres < 1), rounding)
    if metres >= 1000 and metres % (1 if metres >= 10_000 else 100) == 0:
        return _with_unit(Fraction(metres, 1000), "km", lang)
    if 0 < metres < 1:
        return _with_unit(metres * 100, "cm", lang)
    return _with_unit(metres, "m", lang)


def _yards(yards: Exact, lang: str, rounding: Rounding, kept: int) -> str:
    miles = Fraction(yards, IMPERIAL.sizes["mi"])
    if miles >= 10 or (miles >= 1 and ends_within(miles, 2)):
        return _with_unit(_tidy(miles, 2, rounding), "mi", lang)
    unit, is_round = in_force().length_in, yards % 1 == 0 or (kept and ends_within(yards, kept))
    if unit == "ft" or (not unit and not is_round and 0 < yards < 10):
        return _feet(yards, lang, rounding)
    if is_round:
        return _with_unit(yards, "yd", lang)
    return _with_unit(_tidy(yards, 1 if yards < 1000 else 0, rounding), "yd", lang)


def _feet(yards: Exact, lang: str, rounding: Rounding = _nearest) -> str:
    feet, inches = divmod(
        _tidy(yards * 36, int(yards < 1 or (ends_within(yards * 36, 1) and rounding is _nearest)), rounding),
        12,
    )
    parts = (_with_unit(n, unit, lang) for n, unit in ((feet, "ft"), (inches, "in")) if n)
    return wording("unit.gap", lang).strip("'").join(parts) or _with_unit(0, "in" if yards else "ft", lang)


def weight(kilograms: Exact, lang: str, rounding: Rounding = _nearest, kept: int = 2) -> str:
    amount, unit = (2 * kilograms, "lb") if in_force().is_imperial else (kilograms, "kg")
    if not ends_within(amount, kept):
        amount = _tidy(amount, 1 if amount < 1000 else 0, rounding)
    return _with_unit(amount, unit, lang)


def _typed_weight(kilograms: Exact, lang: str) -> str:
    """Grams matter in what is thrown, but not in a load that a sheet has summed or converted."""
    return weight(kilograms, lang, kept=_TYPED_PLACES if kilograms < 10 else 2)


def duration(seconds: Exact, lang: str) -> str:
    if seconds < 60:
        return _with_unit(seconds, "s", lang, places=1)
    # Nobody counts the seconds of an hour, or the odd minutes of a day unless they were given.
    step = 1 if seconds < 3600 else 600 if seconds > 86400 and seconds % 60 else 60
    minutes, second = divmod(round(seconds / step) * step, 60)
    hours, minute = divmod(minutes, 60)
    day, hour = divmod(hours, 24)
    parts = [(day, "d"), (hour, "h"), (minute, "min"), (second, "s")]
    return wording("unit.gap", lang).strip("'").join(_with_unit(n, unit, lang) for n, unit in parts if n)


def speed(metres_a_second: Exact, lang: str, kept: int = 0) -> str:
    if in_force().is_imperial:
        is_a_crawl = metres_a_second < 1 and not ends_within(metres_a_second, 2)
        amount, unit = (metres_a_second * 180, "ft_min") if is_a_crawl else (metres_a_second, "yd_s")
        return _with_unit(_tidy(amount, 2, _nearest), unit, lang)
    return wording("unit.speed", lang).format(length=length(metres_a_second, lang, kept=kept))


# What may follow the colon in a catalogue entry's `{placeholder:format}`.
FORMATS: dict[str, Callable[[Exact, str], str]] = {
    "length": length,
    "weight": weight,
    "time": duration,
    "speed": speed,
    # A limit is never overstated, what must be dropped is enough, and what was typed is shown as it was.
    "length_limit": partial(length, rounding=floor),
    "weight_limit": partial(weight, rounding=floor),
    "weight_needed": partial(weight, rounding=ceil),
    "length_typed": partial(length, kept=_TYPED_PLACES),
    "feet_typed": lambda value, lang: (
        _feet(value, lang)
        if in_force().is_imperial and in_force().length_in != "yd"
        else length(value, lang, kept=_TYPED_PLACES)
    ),
    "weight_typed": _typed_weight,
    "speed_typed": partial(speed, kept=_TYPED_PLACES),
    "percent": lambda value, _: percent(value),
    "signed": lambda value, _: f"{int(value):+}",
    "term": lambda value, lang: f"{wording('working.minus', lang) if value < 0 else '+'} {abs(int(value))}",
    "mean": lambda value, _: decimal(value, 1),
    "": lambda value, _: decimal(value, 3),
}
