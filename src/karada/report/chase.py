"""Chases, for people."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from karada.report import charts, explain, log, rolled, solved
from karada.report.blocks import Bars, Block, Headline, Line, Table
from karada.scenes.attempt import Attempt
from karada.scenes.chase import CAUGHT, ENDINGS, OUTCOMES, Chase, ChaseOdds, ChaseResult
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Joined, Phrase, Text


def _outcome(name: str) -> Phrase:
    return Phrase(f"chase.{name}") if name in OUTCOMES else explain.outcome_name(name)


def _title(chase: Chase, attempts: Sequence[Attempt]) -> Text:
    quarry, pursuer = (attempt.who.name for attempt in attempts)
    return Phrase("chase.title", quarry=quarry, pursuer=pursuer, details=explain.details(chase))


def _numbers(attempts: Sequence[Attempt]) -> Iterator[Block]:
    lines = (
        (attempt.who.name, Joined((line.text for line in explain.numbers(attempt.plans[0])), " / "))
        for attempt in attempts
    )
    yield Table(list(lines), "<<")


def _footnotes(chase: Chase, attempts: Sequence[Attempt]) -> Iterator[Block]:
    yield from explain.conversions(chase)
    yield from explain.citations((attempt.plans[0] for attempt in attempts), [ENDINGS])


def result(chase: ChaseResult, most_rows: int | None) -> Iterator[Block]:
    track, runners = chase._track, (chase.quarry, chase.pursuer)
    where = Phrase("report.at", place=chase.quarry.distance_m)
    gap = None if chase.outcome == CAUGHT else Phrase("chase.gap", gap=chase.gap_m)
    answer = Joined([_outcome(chase.outcome), where, Figure(chase.time_s, "time"), gap], "  ")
    yield Headline(Phrase("report.answer", title=_title(track.chase, track.attempts), answer=answer))
    for runner in runners:
        halted = (
            explain.outcome_name(runner.outcome) if runner.outcome in ("exhausted", "impossible") else None
        )
        paid = rolled.costs(runner.character, runner.fatigue, 0)
        yield Line(Joined([runner.character.name, Figure(runner.distance_m, "length"), halted, paid], "  "))
    yield from _numbers(track.attempts)

    def seconds(row: log.Row) -> Exact:
        return row.roller.schedule.place(row.at).seconds or 0

    def lead(row: log.Row) -> list[Text]:
        now = seconds(row)
        return [
            Figure(now, "time"),
            Phrase("chase.gap", gap=chase._gap_at(now)),
            Joined([row.roller.name, row.place()]),
        ]

    rows = sorted((row for runner in runners for row in log.rows_of(runner._rollers[0])), key=seconds)
    yield from log.table(rows, most_rows, lead)
    yield from _footnotes(track.chase, track.attempts)
    yield from rolled.seed_line(runners)


def odds(chase: ChaseOdds, exact: bool) -> Iterator[Block]:
    track = chase._track
    outcomes: dict[Text, Fraction] = {_outcome(name): chance for name, chance in chase.outcomes.items()}
    answer = Joined((solved.chance_of(*each) for each in outcomes.items()), "  ")
    yield Headline(Phrase("report.answer", title=_title(track.chase, track.attempts), answer=answer))
    yield Bars(Phrase("chart.outcomes"), list(outcomes.items()), in_text=False)
    if exact:
        yield solved.exactly(outcomes)
    yield from _numbers(track.attempts)
    yield from _footnotes(track.chase, track.attempts)
    yield from charts.places(Phrase("chart.caught_at"), chase.caught_at_m)
