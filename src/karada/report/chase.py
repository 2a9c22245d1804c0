"""Chases, for people."""

from collections.abc import Iterator
from fractions import Fraction

from karada.books.common import CHASE_ENDINGS
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.report import charts, explain, log, rolled, solved
from karada.report.account import Account
from karada.report.blocks import Bars, Block, Headline, Line, Table
from karada.scenes.attempt import Attempt
from karada.scenes.chase import Pursuit
from karada.scenes.chase_rolled import ChaseResult
from karada.scenes.chase_solved import ChaseOdds
from karada.scenes.play import waiting_in
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Joined, Phrase, Text


def outcome_name(outcome: str) -> Phrase:
    return Phrase("outcome.stopped" if outcome == ChaseOutcome.STOPPED else f"chase.{outcome}")


def title(pursuit: Pursuit, names: list[str] | None = None) -> Text:
    quarry, *pursuers = names or [who.name for who in pursuit.runners]
    return Phrase("chase.title", quarry=quarry, pursuer=pursuers, details=explain.details(pursuit.chase))


def _numbers(attempts: list[Attempt]) -> Iterator[Block]:
    lines = (
        (attempt.who.name, explain.in_a_row(line.text for line in explain.numbers(attempt.plans[0])))
        for attempt in attempts
    )
    yield Table(list(lines), "<<")


def _footnotes(pursuit: Pursuit) -> Iterator[Block]:
    yield from explain.conversions(pursuit.chase)
    yield from explain.citations((plan for each in pursuit.attempts for plan in each.plans), [CHASE_ENDINGS])


def story(chase: ChaseResult, most_rows: int | None, skipping: int = 0) -> Iterator[Table]:
    """Everyone's rolls on one clock."""
    when: dict[log.Row, tuple[Exact, str]] = {}
    for runner in chase.runners:
        began: Exact = 0
        for lap, rows in zip(runner.laps, log.rows_by_leg(runner), strict=True):
            when |= {row: (began + row.event.seconds, runner.character.name) for row in rows}
            began += lap.seconds

    def lead(row: log.Row) -> list[Text]:
        now, name = when[row]
        return [Figure(now, "time"), Phrase("chase.gap", gap=chase.gap_at(now)), Joined([name, row.place()])]

    return log.table(sorted(when, key=lambda row: when[row][0])[skipping:], most_rows, lead)


def result(account: Account[ChaseResult], most_rows: int | None) -> Iterator[Block]:
    chase, names = account.whole, [standing.name for standing in account.standings]
    where = Phrase("report.at", place=chase.quarry.distance_m)
    gap = None if chase.outcome is ChaseOutcome.CAUGHT else Phrase("chase.gap", gap=chase.gap_m)
    answer = Joined([outcome_name(chase.outcome), where, Figure(chase.time_s, "time"), gap], "  ")
    yield Headline(Phrase("report.answer", title=title(chase.pursuit, names), answer=answer))
    for runner, standing in zip(chase.runners, account.standings, strict=True):
        halted = None if runner.outcome is Outcome.SUCCESS else explain.outcome_name(runner.outcome)
        paid = rolled.costs(runner, standing.members)
        yield Line(Joined([standing.name, Figure(runner.distance_m, "length"), halted, paid], "  "))
    yield from _numbers([runner.attempt for runner in chase.runners])
    yield from story(chase, most_rows)
    yield from rolled.pauses(account.changes, waiting_in(chase), account.resume)
    yield from _footnotes(chase.pursuit)
    yield from rolled.seed_line(account.part.runners)


def chances(chase: ChaseOdds) -> dict[Text, Fraction]:
    return {outcome_name(name): chance for name, chance in chase.outcomes.items()}


def odds(chase: ChaseOdds, exact: bool) -> Iterator[Block]:
    outcomes = chances(chase)
    yield Headline(Phrase("report.answer", title=title(chase.pursuit), answer=solved.in_words(outcomes)))
    yield Bars(Phrase("chart.outcomes"), list(outcomes.items()), in_text=False)
    if exact:
        yield solved.exactly(outcomes)
    yield from _numbers(list(chase.attempts))
    yield from _footnotes(chase.pursuit)
    yield from charts.places(Phrase("chart.caught_at"), chase.caught_at_m)
