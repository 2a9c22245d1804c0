"""One character's lane in a picture: what happened to them, thinned until each mark has room."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from karada.engine.dice import SuccessRoll
from karada.engine.events import Event
from karada.engine.outcomes import Outcome
from karada.feats import Rest
from karada.page.picture_parts import (
    START,
    WIDTHS,
    Ending,
    Lane,
    Mark,
    MarkKind,
    Span,
    first_within,
    label,
    pixels,
    shortened,
)
from karada.scenes.rolled import Result
from karada.words.phrase import Joined, Phrase, Text

# Where two marks on the track are too close, the earlier in this list is kept.
MARK_NAMES: dict[MarkKind, Phrase] = {
    "fall": Phrase("picture.fall"),
    "under": Phrase("picture.under"),
    "failed": Phrase("picture.failed"),
    "rest": Phrase("feat.rest"),
    "fatigue": Phrase("picture.fatigue"),
    "damage": Phrase("picture.damage"),
}
MARK_ROOM, COST_ROOM = 6.5, 11.0  # percent of the narrowest picture
_COSTS: tuple[MarkKind, ...] = ("fatigue", "damage")
_PLAIN_TO_SEE = frozenset({"fall", "under", "rest"})
_FALLS = frozenset({Outcome.FELL, Outcome.FELL_OVER, Outcome.CAUGHT, Outcome.ROPE_BROKE})
_NOTED: dict[str, MarkKind] = {"event.goes_under": "under", "event.loses": "failed", "event.ties": "failed"}
_CONTESTED = frozenset({"roll.contest", "roll.opposed"})  # the verdict tells how these went
_TRACK, _ROW, _FOOT = 33, 17, 16
_BESIDE_A_NAME = 44  # pixels, for margins and a pursuer's line


class Actor(NamedTuple):
    name: Text
    result: Result
    is_veiled: bool


def _marks_of(event: Event, x: float) -> Iterator[Mark]:
    roll = event.roll
    if isinstance(roll, SuccessRoll) and roll.purpose.key not in _CONTESTED and not roll.passed(event.total):
        yield Mark("failed", x)
    if kind := _NOTED.get(getattr(event.what, "key", "")):
        yield Mark(kind, x)
    if event.fatigue > 0:
        yield Mark("fatigue", x, points=event.fatigue)
    if event.damage > 0:
        yield Mark("damage", x, points=event.damage)


def happenings(actor: Actor, covered: Sequence[Span], x_of: Callable[[int, int], float]) -> list[Mark]:
    """`x_of` places an event, given its leg and its number there. An NPC has only what an onlooker sees."""
    marks: list[Mark] = []
    legs = zip(actor.result.laps, actor.result.attempt.legs, covered, strict=False)
    for number, (lap, leg, span) in enumerate(legs):
        for nth, event in enumerate(lap.events):
            if any(_marks_of(event, 0)):  # most are rolls that were made, and placing one is slow
                marks += _marks_of(event, x_of(number, nth))
        if lap.outcome in _FALLS:
            marks.append(Mark("fall", span.x + span.width * (1 if leg.activity.can_succeed else 0.5)))
        if isinstance(leg.activity, Rest):
            marks.append(Mark("rest", span.x + span.width / 2))
    return [mark for mark in marks if mark.kind in _PLAIN_TO_SEE or not actor.is_veiled]


def _on_the_track(marks: Iterable[Mark], end: float) -> list[Mark]:
    """The gravest have first claim. One that the ending would cover stands beside it."""
    beside = end - MARK_ROOM if end - MARK_ROOM >= START - 1 else end + MARK_ROOM
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: list(MARK_NAMES).index(mark.kind)):
        x = beside if abs(mark.x - end) < MARK_ROOM else mark.x
        if all(abs(x - other.x) >= MARK_ROOM for other in kept):
            kept.append(mark._replace(x=x))
    return sorted(kept, key=lambda mark: mark.x)


def _summed(marks: Iterable[Mark]) -> list[Mark]:
    """Costs that are close together are added up, so that the figures still come to the whole."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.x):
        if kept and mark.x - kept[-1].x < COST_ROOM:
            kept[-1] = kept[-1]._replace(points=kept[-1].points + mark.points)
        else:
            kept.append(mark)
    return kept


def _rows(marks: Sequence[Mark], end: float) -> list[list[Mark]]:
    """The track, and below it the costs, which share a row if they can."""
    tired, hurt = (_summed(mark for mark in marks if mark.kind == kind) for kind in _COSTS)
    clash = any(abs(one.x - other.x) < COST_ROOM for one in tired for other in hurt)
    costs = [tired, hurt] if clash else [tired + hurt]
    return [_on_the_track((mark for mark in marks if mark.kind not in _COSTS), end), *filter(None, costs)]


def _spoken(name: Text, ending: Ending, marks: Sequence[Mark]) -> Text:
    totals = {kind: sum(mark.points or 1 for mark in marks if mark.kind == kind) for kind in MARK_NAMES}
    counts = [Joined([MARK_NAMES[kind], total]) for kind, total in totals.items() if total]
    return (
        Phrase("report.answer", title=name, answer=[ending.texts[0], *counts])
        if name
        else Joined([[ending.texts[0], *counts]])
    )


def lane(top: int, name: Text, covered: Sequence[Span], marks: Sequence[Mark], ending: Ending) -> Lane:
    track, rows = top + _TRACK, _rows(marks, ending.x)
    placed = [
        mark._replace(x=round(mark.x, 2), y=track + (n and 3 + n * _ROW))
        for n, row in enumerate(rows)
        for mark in row
    ]
    rooms = [whole - _BESIDE_A_NAME for whole in WIDTHS]
    verdicts = [
        first_within(ending.texts, max(room - pixels(name), room / 2)) or ending.texts[-1] for room in rooms
    ]
    names = (shortened(name, room - pixels(verdict)) for room, verdict in zip(rooms, verdicts, strict=True))
    bottom = track + (len(rows) - 1) * _ROW + _FOOT
    return Lane(
        top,
        track,
        bottom,
        label(names),
        covered,
        placed,
        ending,
        label(verdicts),
        _spoken(name, ending, marks),
    )
