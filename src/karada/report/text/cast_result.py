"""A written scene that has been rolled: how it ended for each, and then who tried what."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from karada.engine.outcomes import Outcome
from karada.report.account import Account
from karada.report.text import explain, fates, log, rolled, steps
from karada.report.text.blocks import Block, Heading, Headline, Line, Table, with_texts
from karada.scenes.result import SceneResult, Try
from karada.scenes.standing import PARTY
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Joined, Measured, Phrase, Text

_ROWS_A_TRY = 3  # the fewest to which a log folds
_THROUGH = (Outcome.SUCCESS, Outcome.SETBACK, Outcome.RESCUED)


def headline(account: Account) -> Headline:
    whole = account.whole
    if whole.outcome is Outcome.STOPPED:
        answer: Text = Phrase("told.at_step", step=(whole.step or 0) + 1, of=len(whole.scene.steps))
    else:
        answer = fates.tally(account)
    title = steps.title(whole.scene)
    return Headline(Phrase("report.answer", title=title, answer=answer), explain.tone_of(whole.outcome))


def time_used(taken: Exact, within: Exact) -> Text:
    times = {"taken": taken, "allowed": within, "over": taken - within}
    key = "told.out_of_time" if taken > within else "told.in_time"
    return Phrase(key, **{name: Figure(seconds, "time") for name, seconds in times.items()})


def clock(whole: SceneResult) -> Iterator[Line]:
    if (within := whole.scene.within) and (taken := whole.time_taken) is not None:
        yield Line(time_used(taken, within), "bad" if taken > within else "plain")


def who_tries(account: Account, one: Try) -> Text:
    name, behalf = account.name(one.places), one.turn.behalf
    if one.is_a_landing:
        return Phrase("told.passenger", name=name)
    if behalf is None:
        return name
    if behalf == PARTY:
        return Phrase("told.together" if one.places[1:] else "told.for_all", name=name)
    return Phrase("told.for", name=name, other=account.name([behalf]))


def by_step(
    account: Account,
    most_rows: int | None,
    titling: steps.Titling,
    tell: Callable[[Try, int | None], Iterable[Block]],
) -> Iterator[Block]:
    """`tell` is given the rows that a try's log may have. When it is long, what went well is folded first."""
    tries = account.whole.begun
    share = most_rows and most_rows * _ROWS_A_TRY // max(_ROWS_A_TRY, len(tries))
    is_long = share is not None and share < _ROWS_A_TRY
    for number, group in groupby(sorted(tries, key=_step_of), _step_of):
        yield Heading(steps.step(account.whole.scene, number, titling))
        here = list(group)
        folded = [one for one in here if is_long and _went_well(one)]
        if folded:
            names = [account.name(one.places) for one in folded]
            yield Line(
                Phrase("report.answer", title=Phrase("outcome.success"), answer=Joined([names])), "good"
            )
        for one in here:
            if not (is_long and _went_well(one)):
                yield from tell(one, 0 if is_long else share)


def _step_of(one: Try) -> int:
    return one.turn.steps[0]


def _went_well(one: Try) -> bool:
    return one.result.outcome is Outcome.SUCCESS and not one.turn.way and not one.is_a_landing


def _waiting(account: Account) -> Iterator[Line]:
    for each in account.whole.waiting:
        yield from rolled.waiting(explain.named(account.name([each.roller]), log.waiting_roll(each.result)))
    for command in list(account.resume.values())[:1]:
        yield Line(Phrase("report.resume", command=command), "command")


def _told(account: Account, one: Try) -> Line:
    title = explain.named(who_tries(account, one), steps.way(one.result.attempt.subject))
    answer, why = rolled.short_answer(one.result), fates.why_a_team_failed(account.whole, one)
    if why:
        answer = why if fates.held_back(one.result.attempt) else Joined([answer, why], explain.AND)
    said = Phrase("report.answer", title=title, answer=answer)
    return Line(Measured(one.result.attempt.units, said), explain.tone_of(one.result.outcome))


def _whose(one: Try, whole: SceneResult) -> set[int]:
    """Those whom it was to get through."""
    behalf = one.turn.behalf
    return {*(whole.scene.everyone if behalf == PARTY else one.turn.people if behalf is None else [behalf])}


def failures(account: Account) -> Iterator[Line]:
    """Each is on one line with what got them through after all, so that no cut for room can part the two."""
    whole = account.whole
    tries = [one for one in whole.begun if not one.is_a_landing]
    for at, one in enumerate(tries):
        if (line := _told(account, one)).tone != "bad":
            continue
        ways: dict[int, list[Try]] = {}
        for later in tries[at + 1 :]:
            is_for_them = _step_of(later) == _step_of(one) and _whose(later, whole) & _whose(one, whole)
            if is_for_them and later.result.outcome in _THROUGH:
                ways.setdefault(later.turn.way, []).append(later)
        then = [_got_through(account, alike) for alike in ways.values()]
        yield Line(Phrase("told.but_then", failure=line.text, then=explain.in_a_row(then))) if then else line


def _got_through(account: Account, alike: Sequence[Try]) -> Text:
    names, result = [who_tries(account, one) for one in alike], alike[0].result
    title = explain.named(fates.few(names), steps.way(result.attempt.subject, explain.brief))
    return Phrase("report.answer", title=title, answer=explain.outcome_name(result.outcome))


def blocks(account: Account, most_rows: int | None) -> Iterator[Block]:
    whole = account.whole

    def tell(one: Try, rows: int | None) -> Iterator[Block]:
        result = one.result
        yield _told(account, one)
        yield from (
            Line(plan.obstacle, "bad") for plan in result.attempt.plans[: len(result.laps)] if plan.obstacle
        )
        if rows != 0:
            logged = log.table([row for leg in log.rows_by_leg(result) for row in leg], rows)
            yield from (with_texts(block, partial(Measured, result.attempt.units)) for block in logged)

    yield headline(account)
    rows: Sequence[Sequence[Text]] = [
        [account.name([place]), fates.fate(whole, place), rolled.costs(each, account.members([place]))]
        for place, each in whole.characters.items()
    ]
    yield Table(rows, "<<<")
    yield from clock(whole)
    yield from _waiting(account)
    yield from rolled.changed(account, whole.places)
    yield from by_step(account, most_rows, explain.brief, tell)
    yield from explain.book_line(whole.scene.terms.book)
    yield from rolled.seed_line(account.latest)
