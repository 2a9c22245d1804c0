"""What a picture is made of.

It is as wide as its place on the page, while its letters and marks keep their size. So `x` is a percentage of
the width, and `y` is in pixels.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from karada.report.text import width
from karada.words.catalogue import LANGUAGES
from karada.words.phrase import Text, say

START, FINISH = 4.0, 96.0  # a mark at either end still fits
WIDTHS = (290, 480, 700)  # the least pixels in each of the style sheet's three sizes
_PIXELS_A_CELL = 6.6  # half a Japanese letter, or a Latin one

MarkKind = Literal["fall", "under", "failed", "rest", "damage", "fatigue"]
EndKind = Literal["done", "down", "waiting", "going", "catch"]


class Wording(NamedTuple):
    text: Text
    sizes: tuple[int, ...]  # those of `WIDTHS` at which this is the one shown


Label = Sequence[Wording]


class Span(NamedTuple):
    """A leg, or as much of it as someone has covered."""

    kind: str
    x: float
    width: float


class Band(NamedTuple):
    """A leg, from the top of the picture to its foot."""

    span: Span
    name: Label
    size: Label


class Mark(NamedTuple):
    kind: MarkKind
    x: float
    y: int = 0
    points: int = 0  # of fatigue or damage


class Ending(NamedTuple):
    kind: EndKind
    x: float
    texts: Sequence[Text]  # the fullest first


class Lane(NamedTuple):
    top: int
    track: int
    bottom: int
    name: Label
    covered: Sequence[Span]
    marks: Sequence[Mark]
    ending: Ending
    verdict: Label
    spoken: Text
    line: int | None = None  # a pursuer's line in the plot


class Gaps(NamedTuple):
    """A chase's plot. Its lines' points are percentages of the picture's width and of its own height."""

    top: int
    height: int
    lines: Sequence[Sequence[tuple[float, float]]]
    levels: Sequence[tuple[float, Text]]
    times: Sequence[tuple[float, str, Text]]  # where, how anchored, and what
    ending: Ending
    ending_y: float


class Picture(NamedTuple):
    title: Text
    description: Text  # for a screen reader
    height: int
    bands: Sequence[Band]
    lanes: Sequence[Lane]
    legend: Sequence[tuple[str, Text]]  # the marks that are used
    key: Sequence[tuple[str, Text]]  # the legs, by kind
    key_sizes: tuple[int, ...]  # those at which some band has no room for its name
    gaps: Gaps | None = None


def pixels(text: Text) -> float:
    """About how wide it is, in the language in which it is widest."""
    return _PIXELS_A_CELL * max(width(say(text, lang)) for lang in LANGUAGES)


def label(at_each_size: Iterable[Text | None]) -> Label:
    texts = list(at_each_size)
    distinct = [text for n, text in enumerate(texts) if text and text not in texts[:n]]
    return [Wording(text, tuple(n for n, each in enumerate(texts) if each == text)) for text in distinct]


def first_within(choices: Iterable[Text], room: float) -> Text | None:
    return next((text for text in choices if pixels(text) <= room), None)


def fitted(choices: Sequence[Text], percent: float) -> Label:
    """At each size, the first that fits in so much of the width."""
    return label(first_within(choices, whole * percent / 100) for whole in WIDTHS)


def shortened(name: Text, room: float) -> Text:
    """It loses its middle, since namesakes differ at the end."""
    if not isinstance(name, str) or pixels(name) <= room:
        return name
    cuts = (f"{name[:kept]}…{name[-3:]}" for kept in range(len(name) - 4, 0, -1))
    return first_within(cuts, room) or f"{name[0]}…"
