"""Exact numbers as people read them."""

from collections.abc import Callable
from fractions import Fraction

from karada.words.catalogue import wording

Exact = int | Fraction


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


def _with_unit(value: Exact, unit: str, lang: str, places: int = 3) -> str:
    return wording(f"unit.{unit}", lang).format(n=decimal(value, places))


def length(metres: Exact, lang: str) -> str:
    if metres >= 1000 and metres % 100 == 0:
        return _with_unit(Fraction(metres, 1000), "km", lang)
    if 0 < metres < 1:
        return _with_unit(metres * 100, "cm", lang)
    return _with_unit(metres, "m", lang)


def weight(kilograms: Exact, lang: str) -> str:
    return _with_unit(kilograms, "kg", lang)


def duration(seconds: Exact, lang: str) -> str:
    if seconds < 60:
        return _with_unit(seconds, "s", lang, places=1)
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    day, hour = divmod(hours, 24)
    parts = [(day, "d"), (hour, "h"), (minute, "min"), (second, "s")]
    return wording("unit.gap", lang).strip("'").join(_with_unit(n, unit, lang) for n, unit in parts if n)


def days(seconds: Exact, lang: str) -> str:
    """A day of marching is not 24 hours on foot, so its part is no number of hours."""
    return _with_unit(Fraction(seconds, 86_400), "days", lang, places=2 if seconds >= 864 else 6)


def speed(metres_a_second: Exact, lang: str) -> str:
    return wording("unit.speed", lang).format(length=length(metres_a_second, lang))


# What may follow the colon in a catalogue entry's `{placeholder:format}`.
FORMATS: dict[str, Callable[[Exact, str], str]] = {
    "length": length,
    "weight": weight,
    "time": duration,
    "days": days,
    "speed": speed,
    "percent": lambda value, _: percent(value),
    "signed": lambda value, _: f"{int(value):+}",
    "mean": lambda value, _: decimal(value, 1),
    "": lambda value, _: decimal(value, 3),
}
