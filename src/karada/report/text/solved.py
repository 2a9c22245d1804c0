"""Odds, for people."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from karada.engine.outcomes import Outcome
from karada.feats import Fall, Rescue
from karada.report.json.data import fraction_text
from karada.report.text import charts, explain, offers
from karada.report.text.blocks import Bars, Block, Headline, Line, Table
from karada.report.text.explain import outcome_text
from karada.scenes.advice import Advice
from karada.scenes.odds import SceneOdds
from karada.scenes.solved import Odds
from karada.words.phrase import Figure, Joined, Phrase, Text


def chance_of(name: Text, chance: Fraction) -> Text:
    return Joined([name, Figure(chance, "percent")])


def chances(odds: Odds) -> dict[Text, Fraction]:
    return {outcome_text(name, odds.attempt): chance for name, chance in odds.outcomes.items()}


def in_words(outcomes: Mapping[Text, Fraction]) -> Text:
    if list(outcomes) == [explain.outcome_name(Outcome.IMPOSSIBLE)]:
        return Phrase("report.cannot")
    return Joined((chance_of(*each) for each in outcomes.items()), explain.OR)


def danger(odds: Odds) -> Text:
    at_risk = (("report.down", odds.down), ("report.dying", odds.dying))
    return Joined((chance_of(Phrase(key), chance) for key, chance in at_risk if chance), explain.OR)


def answer(odds: Odds) -> Text:
    """A fall is told by its damage."""
    if odds.attempt.can_succeed:
        return in_words(chances(odds))
    if not any(odds.damage):
        return Phrase("report.unhurt")
    spread = Phrase(
        "report.mean_damage", mean=charts.mean(odds.damage), least=min(odds.damage), most=max(odds.damage)
    )
    return Joined([spread, danger(odds)], explain.OR)


def advice(found: Sequence[Advice], name: str = "") -> Iterator[Line]:
    for change, success in found:
        yield Line(explain.named(name, Phrase("advice.gives", change=change, success=success)))


def best(helps: Sequence[Advice]) -> list[Advice]:
    return sorted(helps, key=lambda each: -each[1])[:1]


def exactly(chances: Mapping[Text, Fraction]) -> Table:
    return Table([[name, fraction_text(chance)] for name, chance in chances.items()], "<<")


def _legs(odds: Odds) -> Table:
    header = [Phrase(key) for key in ("column.leg", "column.stops", "column.arrives", "column.arrival_time")]
    rows = [
        [
            explain.title(leg.activity),
            Figure(figures.stops, "percent"),
            Figure(figures.arrives, "percent"),
            "-" if figures.mean_arrival_s is None else Figure(figures.mean_arrival_s, "time"),
        ]
        for leg, figures in zip(odds.attempt.legs, odds.legs, strict=True)
    ]
    return Table(rows, "<>>>", header)


def single(odds: Odds, exact: bool, helps: Sequence[Advice] = (), at_pause: bool = False) -> Iterator[Block]:
    attempt, who = odds.attempt, odds.character
    outcomes = chances(odds)
    title = explain.title(attempt.subject)
    yield Headline(explain.named(who.name, Phrase("report.answer", title=title, answer=answer(odds))))
    if attempt.can_succeed:
        if len(outcomes) > 1:
            yield Bars(Phrase("chart.outcomes"), list(outcomes.items()), in_text=False)
        if odds.down and any(odds.damage):
            yield Line(danger(odds), "bad")
        if exact:
            yield exactly(outcomes)
    is_route = attempt.is_route
    if is_route:
        yield _legs(odds)
    yield from advice(helps)
    for number, (leg, plan) in enumerate(zip(attempt.legs, attempt.plans, strict=True), 1):
        lines = list(explain.numbers(plan))
        if is_route and lines:
            yield Line(Joined([f"({number})", explain.title(leg.activity)]), "quiet")
        yield from lines
    if not at_pause:
        yield from explain.already_tired([attempt])
    first = attempt.legs[0].activity
    travels = not is_route and first.travels
    if (travels or (first.takes_time and not is_route)) and odds.mean_time_s:
        key = "report.mean_time" if attempt.plans[0].checks else "report.time"
        yield Line(Phrase(key, time=Figure(odds.mean_time_s, "time")))
    if isinstance(first, Fall) and first.water and not is_route:
        yield offers.swim_out(who, attempt.terms.book)
    figures = [
        *charts.points(Phrase("input.fatigue"), odds.fatigue),
        *charts.points(Phrase("log.damage"), odds.damage),
        *(charts.points(Phrase("chart.dealt"), odds.damage_dealt) if not is_route else ()),
    ]
    yield from (block for block in figures if isinstance(block, Line))
    yield from explain.footnotes([attempt])
    yield from (block for block in figures if isinstance(block, Bars))
    if travels and len(odds.distance_m) > 1:
        yield from charts.places(Phrase("chart.distance"), odds.distance_m)


def cost_cells(odds: Odds, needed: Fraction = Fraction(1)) -> list[Text]:
    """A try that may not be `needed` costs that much less on average."""
    costs = [odds.fatigue, odds.damage]
    if needed < 1:
        costs = [{n: p * needed for n, p in each.items()} for each in costs]
    return [Figure(odds.success, "percent"), *map(charts.mean, costs)]


COST_HEADER = [Phrase("outcome.success"), Phrase("column.mean_fatigue"), Phrase("column.mean_damage")]


def main_target(odds: Odds) -> Text:
    """For a table's last column: why it is impossible, or else the first roll's sum."""
    plans = odds.attempt.plans
    if obstacle := next((plan.obstacle for plan in plans if plan.obstacle), None):
        return obstacle
    firsts = [explain.target_sum(check) for plan in plans if (check := explain.main_check(plan))]
    return explain.in_a_row([*firsts, *plans[0].warnings])


def _who_succeeds(odds: SceneOdds) -> Text:
    is_a_rescue = isinstance(odds.members[0].attempt.subject, Rescue)
    one = Phrase("report.someone_succeeds" if is_a_rescue else "report.anyone_succeeds")
    return one if odds.one_is_enough else Phrase("report.all_succeed")


def overall(odds: SceneOdds) -> Text:
    return chance_of(_who_succeeds(odds), odds.success)


def weak_link(odds: SceneOdds) -> Iterator[Line]:
    if odds.weakest and not odds.one_is_enough:
        yield Line(Phrase("report.weakest", names=[who.name for who in odds.weakest]))
    yield from explain.together([m.attempt for m in odds.members], (m.mean_time_s for m in odds.members))


def party(odds: SceneOdds, exact: bool, helps: Sequence[Advice] = ()) -> Iterator[Block]:
    attempts = [member.attempt for member in odds.members]
    title = explain.title(attempts[0].subject)
    can_succeed = attempts[0].can_succeed
    answer, one_is_enough = overall(odds), odds.one_is_enough
    yield Headline(Phrase("report.answer", title=title, answer=answer) if can_succeed else title)
    if can_succeed and not one_is_enough:
        yield Line(Phrase("report.mean_failures", mean=odds.mean_failures))
    yield from weak_link(odds)
    rows = [
        [member.character.name, *cost_cells(member, needed), main_target(member)]
        for member, needed in zip(odds.members, odds.needed, strict=True)
    ]
    header = [Phrase("input.name"), *COST_HEADER, Phrase("column.target")]
    if not attempts[0].is_route and attempts[0].legs[0].activity.deals_damage:
        header[-2] = Phrase("column.mean_dealt")  # in place of the damage taken, which is none
        for row, member in zip(rows, odds.members, strict=True):
            row[-2] = charts.mean(member.damage_dealt)
    if not can_succeed:
        header[1:3] = Phrase("report.down"), Phrase("report.dying")
        for row, member in zip(rows, odds.members, strict=True):
            row[1:3] = Figure(member.down, "percent"), Figure(member.dying, "percent")
    yield Table(rows, "<>>><", header)
    yield from advice(helps, odds.weakest[0].name if odds.weakest else "")
    in_danger = [[m.character.name, danger(m)] for m in odds.members if m.down and any(m.damage)]
    if can_succeed and in_danger:
        yield Table(in_danger, "<<")
    if exact:
        yield exactly(
            {
                _who_succeeds(odds): odds.success,
                **{m.character.name: m.success for m in odds.members},
            }
        )
    yield from explain.already_tired(attempts)
    yield from explain.footnotes(attempts)
    if can_succeed and odds.failures and len(odds.failures) > 1:
        yield Bars(
            Phrase("chart.failures"), [(Phrase("chart.people", count=n), p) for n, p in odds.failures.items()]
        )
    if attempts[0].is_route:
        for member in odds.members:
            yield Headline(member.character.name)
            yield _legs(member)
