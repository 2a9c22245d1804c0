"""A roller's events as rows, folded to a length that people will read."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from karada.engine.dice import PASSING, Check
from karada.engine.roller import Noted, Roller, Thrown
from karada.engine.sources import Wanted
from karada.report.blocks import Table
from karada.report.dice import check_text, damage_text
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Joined, Phrase, Text

USUAL_ROWS = 30


class Row:
    """One roll with what came of it, or a cost that needed no roll."""

    __slots__ = ("at", "notes", "roller", "thrown", "under")

    def __init__(self, roller: Roller, at: Exact, under: int, thrown: Thrown | None) -> None:
        self.roller = roller
        self.at = at
        self.under = under  # seconds lost since this place was reached
        self.thrown = thrown
        self.notes: list[Noted] = []

    @property
    def passed(self) -> bool:
        if self.thrown is None:
            return False
        roll = self.thrown.roll
        return isinstance(roll, Check) and roll.grades[self.thrown.total] in PASSING

    def place(self) -> Text:
        schedule = self.roller.schedule
        if not schedule.length:
            return ""
        metres, seconds = schedule.place(self.at)
        return (
            Figure(metres, "length")
            if schedule.place(schedule.length).metres
            else Figure(seconds or 0, "time")
        )

    def where(self) -> Text:
        return Joined(["+", Figure(self.under, "time")], "") if self.under else self.place()

    def cells(self) -> list[Text]:
        effects = Joined((_effect(*note[2:]) for note in self.notes), "  ")
        if self.thrown is None:
            return [effects]
        _, _, roll, total, faces = self.thrown
        if isinstance(roll, Check):
            return [roll.name, check_text(roll.target, total, faces, roll.grades[total]), effects]
        return [Phrase("log.damage"), damage_text(roll, total, faces), effects]


def _effect(event: str | None, fatigue: int, damage: int) -> Text:
    return Joined(
        [
            Phrase(event) if event else None,
            Phrase("log.fatigue", points=fatigue) if fatigue else None,
            Phrase("log.hurt", points=damage) if damage else None,
        ]
    )


def rows_of(roller: Roller) -> list[Row]:
    rows: list[Row] = []
    arrived = waited = 0
    for event in roller.log():
        moved = not rows or rows[-1].at != event.at
        if moved:
            arrived = waited
        if isinstance(event, Thrown):
            rows.append(Row(roller, event.at, event.waited - arrived, event))
        elif any(event[2:]):
            if moved or event.waited != waited:
                rows.append(Row(roller, event.at, event.waited - arrived, None))
            rows[-1].notes.append(event)
        waited = event.waited
    return rows


def asking(wanted: Wanted) -> Text:
    """Who has to roll what, where, and with how much left."""
    roller = wanted.roller
    left = Phrase("log.left", fp=roller.fatigue_left, hp=roller.hp - roller.damage)
    arrived = next((event.waited for event in roller.log() if event.at == roller.at), roller.waited)
    now = Row(roller, roller.at, roller.waited - arrived, None)
    return Joined(
        [roller.name, now.place(), now.where() if now.under else None, wanted.describe(), left], "  "
    )


def fold(rows: Sequence[Row], most: int | None) -> list[Sequence[Row]]:
    """Group the rows into at most `most` lines. Uneventful stretches fold first, then the middle."""
    if most is None:
        return [[row] for row in rows]

    def likeness(row: Row) -> object:
        if row.thrown is None and not row.under:
            return row.notes[0].event
        return "quiet" if len(rows) > most // 2 and row.passed and not row.notes else id(row)

    groups: list[Sequence[Row]] = [list(group) for _, group in groupby(rows, likeness)]
    if len(groups) > most:
        kept = (most - 1) // 2
        groups[kept:-kept] = [[row for group in groups[kept:-kept] for row in group]]
    return groups


def summary(rows: Sequence[Row]) -> Text:
    rolls = sum(row.thrown is not None for row in rows)
    failed = rolls - sum(row.passed for row in rows)
    notes = [note for row in rows for note in row.notes]
    events = {note.event for note in notes}
    event = None if rolls or len(events) != 1 else events.pop()
    costs = _effect(event, sum(note.fatigue for note in notes), sum(note.damage for note in notes))
    if not rolls:
        return costs
    return Joined(
        [Phrase("log.folded_failures" if failed else "log.folded", rolls=rolls, failed=failed), costs], "  "
    )


def table(
    rows: Sequence[Row], most: int | None, lead: Callable[[Row], list[Text]] | None = None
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
