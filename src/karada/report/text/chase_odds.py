"""The odds of a chase, for people."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from karada.report.text import charts, estimates, explain, gist, solved
from karada.report.text.blocks import Bars, Block, Headline, Line
from karada.report.text.chase import footnotes, numbers, outcome_name, short_title, side_by_side, title
from karada.scenes.chase_solved import ChaseOdds
from karada.words.phrase import Joined, Phrase, Text


def chances(chase: ChaseOdds) -> dict[Text, Fraction]:
    return {outcome_name(name, chase.pursuit): chance for name, chance in chase.outcomes.items()}


def _in_words(chase: ChaseOdds, each: dict[Text, Fraction]) -> Text:
    if not chase.plays:
        return solved.in_words(each)
    return Joined([Joined([name, estimates.figure(chase.plays, p)]) for name, p in each.items()], explain.OR)


def answer(chase: ChaseOdds) -> Text:
    return Joined([_in_words(chase, chances(chase)), estimates.within(chase.plays)])


def _caught_by_leg(chase: ChaseOdds) -> Bars:
    """Legs that cover no ground are at one point, and share a bar with the start of the next."""
    quarry = chase.attempts[0]
    starts = [0, *accumulate(course.metres for course in quarry.courses)][:-1]
    bars: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for place, chance in chase.caught_at_m.items():
        last = bisect_right(starts, place) - 1
        bars[min(last, bisect_left(starts, place)), last] += chance

    def label(first: int, last: int) -> Text:
        legs = [short_title(quarry, leg) for leg in sorted({first, last})]
        return (
            Phrase("chase.at_a_point", legs=Joined(legs, " - "), place=starts[first]) if legs[1:] else legs[0]
        )

    return Bars(
        Phrase("chart.first_caught_on" if chase.pursuit.is_a_party else "chart.caught_on"),
        [(label(*legs), chance) for legs, chance in bars.items()],
    )


def _each_caught(chase: ChaseOdds) -> dict[Text, Fraction]:
    return {
        Phrase("chase.is_caught", name=attempt.who.name): chance
        for attempt, chance in zip(chase.attempts, chase.each_caught, strict=False)
    }


def _in_short(chase: ChaseOdds) -> Iterator[Line]:
    """Who is in danger, and everyone's speed and targets on the first leg."""
    if chase.pursuit.is_a_party:
        yield Line(_in_words(chase, _each_caught(chase)))
    rows = side_by_side([(attempt.who.name, attempt.plans[0]) for attempt in chase.attempts])
    lead = "(1)" if chase.attempts[0].is_route else None
    yield from (Line(Joined([lead, Joined(row, ": ")])) for row in rows if row[0] != "!")


def _in_full(chase: ChaseOdds, exact: bool, at_pause: bool = False) -> Iterator[Block]:
    outcomes, quarry = chances(chase), chase.attempts[0]
    yield Headline(Phrase("report.answer", title=title(chase.pursuit), answer=answer(chase)))
    yield Bars(Phrase("chart.outcomes"), list(outcomes.items()), in_text=False)
    if exact:
        yield solved.exactly(outcomes)
    if chase.pursuit.is_a_party:
        own = _each_caught(chase)
        yield Line(_in_words(chase, own))
        if exact:
            yield solved.exactly(own)
    yield from numbers(chase.attempts, [attempt.who.name for attempt in chase.attempts], len(quarry.legs))
    if not at_pause:
        yield from explain.already_tired(chase.attempts)
    if chase.plays:
        yield Line(estimates.note(chase.plays), "quiet")
    yield from footnotes(chase.pursuit, chase.attempts)
    if quarry.legs[1:] and chase.caught_at_m:
        yield _caught_by_leg(chase)
    else:
        heading = Phrase("chart.first_caught_at" if chase.pursuit.is_a_party else "chart.caught_at")
        yield from charts.places(heading, chase.caught_at_m)


def blocks(chase: ChaseOdds, exact: bool, at_pause: bool) -> list[Block]:
    whole, attempts = _in_full(chase, exact, at_pause), chase.attempts
    return gist.answer_first(whole, len(attempts), _in_short(chase), gist.troubles(attempts))
