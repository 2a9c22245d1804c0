"""A sentence that has not chosen its language yet."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from string import Formatter

from karada.words.catalogue import LANGUAGES, wording, wording_for
from karada.words.measures import Measures, in_force, shown_in
from karada.words.numbers import FORMATS, Exact

# Controls, line separators, bidirectional overrides and lone surrogates: they act instead of showing.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_LONGEST_QUOTE = 80
_ON_PAGE = ContextVar("on_page", default=False)


class Phrase:
    """A catalogue key with the values for its placeholders."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def say(self, lang: str) -> str:
        said = ""
        for literal, name, form in _template(self.key, lang, in_force().is_imperial, _ON_PAGE.get()):
            said += literal if name is None else literal + say(self.values[name], lang, form)
        return said

    def made_of(self) -> tuple[object, object]:
        """What tells it from other texts. The first item can be hashed."""
        return self.key, self.values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and self.made_of() == other.made_of()

    def __hash__(self) -> int:
        return hash(self.made_of()[0])

    def __repr__(self) -> str:
        return f"<Phrase {self.say(LANGUAGES[0])!r}>"


class Joined(Phrase):
    """Several texts in a row. Empty ones are left out."""

    def __init__(self, parts: Iterable[object], gap: "Text" = " ") -> None:
        self.parts = [part for part in parts if part is not None]
        self.gap = gap

    def say(self, lang: str) -> str:
        said = [words for part in self.parts if (words := say(part, lang))]
        return say(self.gap, lang).join(said) if said[1:] else "".join(said)

    def made_of(self) -> tuple[object, object]:
        return (self.gap, len(self.parts)), self.parts


class Figure(Phrase):
    """A number alone, in one of `FORMATS`."""

    def __init__(self, value: Exact, form: str = "") -> None:
        self.value = value
        self.form = form

    def say(self, lang: str) -> str:
        return FORMATS[self.form](self.value, lang)

    def made_of(self) -> tuple[object, object]:
        return self.value, self.form


class Later(Phrase):
    """A text that is put together only if someone reads it."""

    __slots__ = ("_made", "_make")

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make
        self._made: Joined | None = None

    def _text(self) -> Joined:
        self._made = self._made or Joined([self._make()])
        return self._made

    def say(self, lang: str) -> str:
        return self._text().say(lang)

    def made_of(self) -> tuple[object, object]:
        return self._text().made_of()

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return Joined, (self._text().parts,)


class Measured(Phrase):
    """A text that keeps its own book's units, wherever it is said."""

    def __init__(self, measures: Measures, text: "Text") -> None:
        self._measures, self._text = measures, text

    def say(self, lang: str) -> str:
        with shown_in(self._measures):
            return say(self._text, lang)

    def made_of(self) -> tuple[object, object]:
        return self._measures.is_imperial, self._text


Text = Phrase | str


def say(value: object, lang: str, form: str = "") -> str:
    """Any placeholder's value in words. A plain string may be a user's, so it is made harmless."""
    if isinstance(value, Phrase):
        return value.say(lang)
    if type(value) is str:  # before Fraction, which is slow to rule out
        return printable(value)
    if type(value) is int and not form:
        return str(value)
    if isinstance(value, int | Fraction):
        return FORMATS[form](value, lang)
    if isinstance(value, list):
        return wording("list.comma", lang).join(say(item, lang, form) for item in value)
    return printable(str(value))


def printable(text: str, instead: str = "?") -> str:
    return text if text.isprintable() else re.sub(_UNPRINTABLE, instead, text)


def quote(typed: object) -> str:
    """What a user gave, cut short enough to show back."""
    if (
        isinstance(typed, int | Fraction)
        and max(abs(typed.numerator), typed.denominator) > 10**_LONGEST_QUOTE
    ):
        return "..."  # Python refuses to print the longest integers
    text = str(typed)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


@contextmanager
def on_the_page() -> Iterator[None]:
    """Whatever is said within is for a reader who has buttons, and no command line."""
    token = _ON_PAGE.set(True)
    try:
        yield
    finally:
        _ON_PAGE.reset(token)


@cache
def _template(key: str, lang: str, imperial: bool, on_page: bool) -> list[tuple[str, str | None, str]]:
    """Each stretch of plain words, with the name and format of the placeholder that follows it."""
    pieces = Formatter().parse(wording_for(key, lang, imperial, on_page))
    return [(literal, name, form or "") for literal, name, form, _ in pieces]
