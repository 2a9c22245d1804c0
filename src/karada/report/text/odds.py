"""The one way in which a scene's odds are worded, from its start or from a pause."""

from collections.abc import Iterator, Sequence

from karada.characters.character import Character
from karada.engine.outcomes import Outcome
from karada.report.text import charts, explain, gist, lateness, log, rolled, solved
from karada.report.text.blocks import Block, Headline, Line, Table
from karada.scenes.advice import Advice, advice_for
from karada.scenes.moves import Change
from karada.scenes.odds import SceneOdds
from karada.scenes.result import Waiting
from karada.scenes.solved import Odds
from karada.words.phrase import Figure, Joined, Phrase, Text

_WORTH_SAYING = 0.05  # a smaller mean would read as 0


def blocks(
    odds: SceneOdds, exact: bool, at_pause: bool = False, party: Sequence[Character] = ()
) -> list[Block]:
    """The `party` are those who could be asked to help with a plain question."""
    if odds.verdict:
        from karada.report.text import chase_odds  # only a chase should wait for its solver to load

        return chase_odds.blocks(odds.verdict, exact, at_pause)
    if not odds.cast:
        return _of_tries(odds, exact, at_pause, party)
    from karada.report.text import cast_odds  # a plain feat should not wait for these to load
    from karada.scenes.scene_advice import advice_on

    if odds.scene.is_written:
        from karada.language.script_text import WayLines

        helps = () if at_pause else advice_on(odds.scene, odds.cast, WayLines)
        return cast_odds.blocks(odds.scene, odds.cast, exact, helps, at_pause)
    headline, *rest = _of_tries(odds, exact, at_pause, party)
    return [headline, *(cast_odds.passenger(odds.cast, each) for each in odds.passengers), *rest]


def _of_tries(odds: SceneOdds, exact: bool, at_pause: bool, party: Sequence[Character]) -> list[Block]:
    weakest = min(odds.members, key=lambda member: member.success)
    # Where one does it for all, bettering the weakest's own chance is beside the point.
    helps = () if at_pause or (odds.one_is_enough and odds.members[1:]) else advice_for(weakest, party)
    attempts = [member.attempt for member in odds.members]
    latest = max(odds.members, key=lambda member: member.outcomes.get(Outcome.LATE, 0))
    is_late = Outcome.LATE in latest.outcomes and not at_pause
    name = latest.character.name if odds.members[1:] else ""
    time = list(lateness.of_a_try(latest.attempt, name)) if is_late else []
    if not odds.members[1:]:
        headline, *working = solved.single(weakest, exact, helps, at_pause)
        whole = [headline, *time, *working]
        people = len(weakest.character.members) + len(odds.passengers)
        return gist.answer_first(whole, people, [*time, *_gist(weakest, helps)], gist.troubles(attempts))
    headline, *working = solved.party(odds, exact, helps)
    whole = [headline, *time, *working]
    short: list[Block] = [
        *time,
        *solved.weak_link(odds),
        *gist.first_table(whole),
        *solved.advice(solved.best(helps), weakest.character.name),
    ]
    return gist.answer_first(whole, len(attempts), short, gist.troubles(attempts))


def _cost(odds: Odds) -> Iterator[Line]:
    paid = [("input.fatigue", odds.fatigue), ("chart.dealt", odds.damage_dealt)]
    if odds.attempt.can_succeed:  # a fall's headline has its damage
        paid.insert(1, ("log.damage", odds.damage))
    parts: list[Text] = [
        Phrase("report.mean_cost", label=Phrase(key), mean=charts.mean(points))
        if len(points) > 1
        else Joined([Phrase(key), *points])
        for key, points in paid
        if charts.mean(points).value >= _WORTH_SAYING
    ]
    if odds.attempt.can_succeed and odds.down and any(odds.damage):
        parts.append(solved.danger(odds))
    feats = [leg.activity for leg in odds.attempt.legs]
    if odds.mean_time_s and any(feat.travels or feat.takes_time for feat in feats):
        step = 1 if odds.mean_time_s < 120 else 60
        seconds = step * max(1, round(odds.mean_time_s / step))
        parts.append(Phrase("report.about", time=Figure(seconds, "time")))
    if parts:
        yield Line(explain.in_a_row(parts))


def _gist(odds: Odds, helps: Sequence[Advice]) -> Iterator[Block]:
    """A route is told by its worst leg."""
    worst = max(range(len(odds.legs)), key=lambda leg: odds.legs[leg].stops, default=0)
    if odds.attempt.is_route and odds.legs[worst].stops:
        leg = Joined([f"({worst + 1})", explain.brief(odds.attempt.legs[worst].activity)])
        yield Line(Phrase("report.ends_most", leg=leg, chance=odds.legs[worst].stops))
    yield from gist.target(odds.attempt, worst)
    yield from _cost(odds)
    yield from solved.advice(solved.best(helps))
    yield from explain.already_tired([odds.attempt])


def chances(odds: SceneOdds) -> Text:
    if odds.verdict:
        from karada.report.text import chase_odds

        return chase_odds.answer(odds.verdict)
    if odds.cast and (odds.scene.is_written or odds.cast.plays):
        from karada.report.text import cast_odds

        return cast_odds.overall(odds.scene, odds.cast)
    return solved.overall(odds) if odds.members[1:] else solved.answer(odds.members[0])


def comparison(change: Change, with_it: Text, without: Text) -> Table:
    return Table([[rolled.change_text(change), with_it], [Phrase("pause.unchanged"), without]], "<<")


def from_here(
    title: Text, waiting: Waiting, odds: SceneOdds, exact: bool, change: tuple[Change, SceneOdds] | None
) -> Iterator[Block]:
    """`change` is one that the odds have counted, with the odds without it."""
    counted = Phrase("report.brackets", items=rolled.change_text(change[0])) if change else None
    yield Headline(Phrase("pause.from_here", title=Joined([title, counted]), answer=chances(odds)))
    if change:
        yield Line(Phrase("report.answer", title=Phrase("pause.unchanged"), answer=chances(change[1])))
    yield from rolled.waiting(log.waiting_roll(waiting.result))
    _, *details = blocks(odds, exact, at_pause=True)
    yield from details
