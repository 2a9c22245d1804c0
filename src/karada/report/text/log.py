"""A result's events as rows, folded to a length that people will read."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, repeat

from karada.engine.course import Course, Place
from karada.engine.dice import SuccessRoll
from karada.engine.events import Event, Lap
from karada.engine.sources import describe
from karada.report.text.blocks import Table
from karada.report.text.dice import check_text, damage_text
from karada.scenes.rolled import Result
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Joined, Phrase, Text

USUAL_ROWS = 30
_OF_HELPERS = frozenset({"roll.hand", "roll.belay", "roll.belay_fumble"})


class LogRow:
    """One roll with what came of it, or a cost that needed no roll."""

    __slots__ = ("course", "event", "notes", "origin", "under")

    def __init__(self, course: Course, event: Event, under: Exact, origin: Exact | None = None) -> None:
        self.origin = origin
        self.course = course
        self.event = event
        self.under = under  # seconds lost since this place was reached
        self.notes: list[Event] = []

    @property
    def passed(self) -> bool:
        return isinstance(self.event.roll, SuccessRoll) and self.event.roll.passed(self.event.total)

    def place(self) -> Text:
        return _place(self.course, self.event.place, self.origin)

    def where(self) -> Text:
        return _later(self.under) or self.place()

    def cells(self) -> list[Text]:
        notes = [_effect(note.what, note.fatigue, note.damage) for note in self.notes]
        effects = Joined(notes, "  ") if notes else ""
        roll, total, faces = self.event.roll, self.event.total, self.event.faces
        if roll is None:
            return [effects]
        if isinstance(roll, SuccessRoll):
            return [roll_name(roll), check_text(roll.target, total, faces, roll.graded(total)), effects]
        return [Phrase("log.damage"), damage_text(roll, total, faces), effects]


def is_a_helpers(roll: SuccessRoll) -> bool:
    return roll.purpose.key in _OF_HELPERS


def roll_name(roll: SuccessRoll) -> Text:
    """A helper's or a belayer's says whose it is."""
    return Joined([roll.purpose, roll.name]) if is_a_helpers(roll) else roll.name


def origin_of(result: Result, leg: int) -> Exact | None:
    """Where a leg of a chase begins. All of a chase's distances count from the quarry's start."""
    if result.behind is None:
        return None
    return sum(course.metres for course in result.attempt.courses[:leg]) - result.behind


def along(metres: Exact) -> Text:
    return Phrase("report.at", place=metres) if metres >= 0 else Phrase("chase.short_of_start", gap=-metres)


def _place(course: Course, place: Place, origin: Exact | None) -> Text:
    if course.metres:
        return Figure(place.metres, "length") if origin is None else along(origin + place.metres)
    return Figure(place.seconds, "time") if course.seconds else ""


def _later(seconds: Exact) -> Text:
    return Joined(["+", Figure(seconds, "time")], "") if seconds else ""


def _effect(what: Text | None, fatigue: int, damage: int) -> Text:
    tired = Phrase("log.fatigue", points=fatigue) if fatigue else None
    return Joined([what, tired, Phrase("log.hurt", points=damage) if damage else None])


def _same_place(first: Event, second: Event) -> bool:
    return first.at == second.at if first.ruler is second.ruler else first.place == second.place


def rows_of(lap: Lap, course: Course, told: int = 0, origin: Exact | None = None) -> list[LogRow]:
    """Without the first events, which have been `told`. It reads back only to where the next one happens."""
    start = told
    while 0 < start < len(lap.events) and _same_place(lap.events[start - 1], lap.events[told]):
        start -= 1
    rows: list[LogRow] = []
    arrived = waited = lap.events[start - 1].waited if 0 < start < len(lap.events) else 0
    for event in lap.events[start:]:
        if moved := not (rows and _same_place(rows[-1].event, event)):
            arrived = event.waited if course.metres else waited  # a night on the way is not spent here
        if event.roll:
            rows.append(LogRow(course, event, event.waited - arrived, origin))
        elif event.what or event.fatigue or event.damage:
            if moved or event.waited != waited:
                rows.append(LogRow(course, event, event.waited - arrived, origin))
            rows[-1].notes.append(event)
        waited = event.waited
    old = set(map(id, lap.events[start:told]))
    return [row for row in rows if id(row.event) not in old] if old else rows


def rows_by_leg(result: Result, earlier: Result | None = None) -> list[list[LogRow]]:
    """Those that are new since it stood as `earlier`."""
    told = chain((len(lap.events) for lap in (earlier.laps if earlier else ())), repeat(0))
    origins = (origin_of(result, leg) for leg in range(len(result.laps)))
    return list(map(rows_of, result.laps, result.attempt.courses, told, origins))


def waiting_place(result: Result, out_of: Text = "") -> Text:
    lap, course = result.laps[-1], result.attempt.courses[len(result.laps) - 1]
    earlier = (event.waited for event in reversed(lap.events) if event.place != lap.place)
    place = _place(course, lap.place, origin := origin_of(result, len(result.laps) - 1))
    if out_of and origin is None:
        place = Phrase("log.place_of", place=place, whole=out_of)
    later = _later(lap.waited - next(earlier, 0))
    return Joined([place, later]) if later else place


def waiting_roll(result: Result) -> Text:
    """What has to be rolled next, and where."""
    assert result.waiting
    return Joined([waiting_place(result), describe(result.waiting)], "  ")


def asking(result: Result) -> Text:
    """Who has to roll what, where, and with how much left."""
    start = result.attempt.plans[len(result.laps) - 1]
    fp = start.fatigue_points.left - result.fatigue - result.fatigue_meanwhile
    hp = start.hit_points.left - result.damage - result.damage_meanwhile
    return Joined([result.character.name, waiting_roll(result), Phrase("log.left", fp=fp, hp=hp)], "  ")


def fold(rows: Sequence[LogRow], most: int | None) -> list[Sequence[LogRow]]:
    """Group the rows into at most `most` lines. Uneventful stretches fold first, then the middle."""
    if most is None:
        return [[row] for row in rows]

    def likeness(row: LogRow) -> object:
        if row.event.roll is None and not row.under:
            return id(row.event.what)
        return "quiet" if len(rows) > most // 2 and row.passed and not row.notes else id(row)

    groups: list[Sequence[LogRow]] = [list(group) for _, group in groupby(rows, likeness)]
    if len(groups) > most:
        kept = (most - 1) // 2
        groups[kept:-kept] = [[row for group in groups[kept:-kept] for row in group]]
    return groups


def summary(rows: Sequence[LogRow]) -> Text:
    rolls = sum(row.event.roll is not None for row in rows)
    failed = rolls - sum(row.passed for row in rows)
    notes = [note for row in rows for note in row.notes]
    reasons = {note.what for note in notes}
    reason = None if rolls or len(reasons) != 1 else reasons.pop()
    costs = _effect(reason, sum(note.fatigue for note in notes), sum(note.damage for note in notes))
    if not rolls:
        return costs
    return Joined(
        [Phrase("log.folded_failures" if failed else "log.folded", rolls=rolls, failed=failed), costs], "  "
    )


def table(
    rows: Sequence[LogRow], most: int | None, lead: Callable[[LogRow], list[Text]] | None = None
) -> Iterator[Table]:
    """`lead` gives the cells that say where a row happens, if not just its place."""
    lines = []
    for group in fold(rows, most):
        last = group[-1]
        if len(group) == 1:
            lines.append([*(lead(last) if lead else [last.where()]), *last.cells()])
        else:
            cells = lead(last) if lead else [last.place()]
            lines.append([Phrase("log.until", place=cells[0]), *cells[1:], summary(group)])
    if lines:
        yield Table(lines, ">" * (len(lead(rows[0])) if lead else 1) + "<<<", is_log=True)
