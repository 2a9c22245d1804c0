"""The odds of a written scene, and of a passenger: who gets through, and where it goes wrong."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice

from karada.engine.outcomes import Outcome
from karada.feats import Activity, Rescue
from karada.report.text import (
    charts,
    estimates,
    explain,
    fates,
    gist,
    lateness,
    rules_in_force,
    solved,
    steps,
)
from karada.report.text.blocks import Block, Heading, Headline, Line, Table
from karada.scenes.advice import Advice
from karada.scenes.attempt import legs_of
from karada.scenes.odds import Mishap, mishaps
from karada.scenes.phases import phases_of, possible_turns
from karada.scenes.scene import Scene
from karada.scenes.solving.cast import CastOdds, CharacterOdds
from karada.scenes.standing import PARTY, Standing
from karada.words.phrase import Figure, Joined, Phrase, Text

_MOST_PLACES, _MOST_AT_A_PLACE, _MOST_NAMED = 4, 3, 4
_MOST_IN_SHORT = 2


def figure(cast: CastOdds, chance: Fraction) -> Text:
    return estimates.figure(cast.plays, chance)


def counting(scene: Scene, cast: CastOdds) -> Text | None:
    """The mishaps that the chance of success takes in."""
    feats = dict.fromkeys(
        steps.first_feat(scene.steps[step].ways[way].subject) for step, way, _ in cast.fallbacks
    )
    return Phrase("told.counting", feats=list(feats)) if feats and cast.all_succeed else None


def overall(scene: Scene, cast: CastOdds) -> Text:
    chance = figure(cast, cast.all_succeed)
    return Joined([Phrase("report.all_succeed"), chance, estimates.within(cast.plays), counting(scene, cast)])


def all_succeed(cast: CastOdds) -> Text:
    """The figure alone, which still shows if it is an estimate."""
    return figure(cast, cast.all_succeed)


def _names(scene: Scene, places: Sequence[int]) -> Text:
    if len(places) == len(scene.cast) > 1:
        return Phrase("scene.everyone")
    if len(places) > _MOST_NAMED:
        return Phrase("chart.people", count=len(places))
    return Joined([[scene.cast[place].name for place in places]])


def _for_whom(scene: Scene, cast: CastOdds, here: Sequence[Mishap]) -> Iterator[Text]:
    """Those who share an outcome and its chance are named together."""
    alike: dict[tuple[Outcome, Fraction], list[int]] = {}
    for each in sorted(here, key=lambda each: -each.chance):
        alike.setdefault((each.outcome, each.chance), []).append(each.place)
    for (outcome, chance), places in list(alike.items())[:_MOST_AT_A_PLACE]:
        yield Joined([_names(scene, places), explain.outcome_name(outcome), figure(cast, chance)])
    if len(alike) > _MOST_AT_A_PLACE:
        yield "..."


def _short_handed(scene: Scene, cast: CastOdds, step: int, way: int) -> Text | None:
    """The members whom a team may have lost by then."""
    teams = (turn.players for turn in possible_turns(scene) if (turn.steps[0], turn.way) == (step, way))
    members = dict.fromkeys(place for team in teams if team[1:] for place in team)
    lost = [place for place in members if any(at < step for at, _ in cast.characters[place].out_at)]
    return Phrase("told.may_be_short", names=_names(scene, lost)) if 0 < len(lost) < len(members) else None


def _troubles(scene: Scene, cast: CastOdds) -> Iterator[tuple[Fraction, list[Text]]]:
    """Rows of where and what, each after its greatest chance."""

    def row(where: Text, here: Sequence[Mishap]) -> tuple[Fraction, list[Text]]:
        return max(each.chance for each in here), [where, explain.in_a_row(_for_whom(scene, cast, here))]

    for step, chance in cast.fails_for_all.items():
        turns = next(phase.turns for phase in phases_of(scene) if phase.step == step)
        trying = dict.fromkeys(place for turn in turns if turn.behalf == PARTY for place in turn.players)
        said = Phrase("told.fails_for_all", chance=figure(cast, chance), who=_names(scene, list(trying)))
        where = steps.at_ways(scene, step, range(len(scene.steps[step].ways)))
        yield chance, [Joined([where, _short_handed(scene, cast, step, 0)]), said]
    by_way: dict[tuple[int, int], list[Mishap]] = {}
    for place, one in enumerate(cast.characters):
        for (step, way, outcome), chance in one.out_alone.items():
            by_way.setdefault((step, way), []).append(Mishap(step, place, outcome, chance))
    for (step, way), here in sorted(by_way.items()):
        yield row(Joined([steps.at_ways(scene, step, [way]), _short_handed(scene, cast, step, way)]), here)
    if last := [each for each in mishaps(cast) if each.step is None]:
        end = (
            Phrase("told.deadline", time=Figure(scene.within, "time")) if scene.within else Phrase("told.end")
        )
        yield row(end, last)


def _goes_wrong(scene: Scene, cast: CastOdds) -> Iterator[Block]:
    if worst := sorted(_troubles(scene, cast), key=lambda each: -each[0])[:_MOST_PLACES]:
        yield Heading(Phrase("told.goes_wrong"))
        yield Table([row for _, row in worst], "<<")


def _dangers(cast: CastOdds, one: CharacterOdds) -> Text:
    hurt = sum((chance for points, chance in one.damage.items() if points > 0), Fraction(0))
    risks = (
        (Phrase("told.hurt"), hurt),
        (Phrase("report.down"), one.down),
        (Phrase("report.dying"), one.dying),
    )
    return Joined((Joined([name, figure(cast, chance)]) for name, chance in risks if chance), explain.OR)


def passenger(cast: CastOdds, one: CharacterOdds) -> Line:
    outcomes = (Joined([explain.outcome_name(name), figure(cast, p)]) for name, p in one.outcomes.items())
    answer = Joined([*outcomes, _dangers(cast, one), estimates.within(cast.plays)], explain.OR)
    return Line(
        Phrase("report.answer", title=Phrase("told.passenger", name=one.character.name), answer=answer)
    )


def _advice(helps: Sequence[Advice]) -> list[Line]:
    return [Line(Phrase("advice.gives_all", change=change, success=success)) for change, success in helps]


def _mishaps(scene: Scene, cast: CastOdds) -> Iterator[Line]:
    """Who gets through, if at all, only by a fall, a hit or a rescue."""
    by_way: dict[tuple[int, int], dict[Fraction, list[int]]] = {}
    for (step, way, place), chance in sorted(cast.fallbacks.items(), key=lambda each: -each[1]):
        by_way.setdefault((step, way), {}).setdefault(chance, []).append(place)
    for (step, way), alike in by_way.items():
        whom = [
            Joined([None if places == [PARTY] else _names(scene, places), figure(cast, chance)])
            for chance, places in alike.items()
        ]
        said = explain.in_a_row([*whom[:_MOST_AT_A_PLACE], *(["..."] if whom[_MOST_AT_A_PLACE:] else [])])
        yield Line(Phrase("told.comes_to", way=steps.at_ways(scene, step, [way]), whom=said))


def _obstacles(scene: Scene, cast: CastOdds) -> list[tuple[int, str, Text]]:
    """Which way cannot be tried by whom as they start, and why. A step that nobody reaches is left out."""
    fresh = [Standing(pending=Outcome.STOPPED)] * (len(scene.cast) + 1)
    found: list[tuple[int, str, Text]] = []
    in_the_way = cache(lambda attempt: [plan.obstacle for plan in attempt.plans])
    for turn in possible_turns(scene):
        seen = turn.seen(fresh, regardless=True)
        if not turn.playing(seen):
            continue
        attempt = turn.attempt(seen)
        reasons = in_the_way(attempt)[:]
        if turn.players[1:] and not turn.steps[0]:  # later, a rest or a rescue may have mended that
            reasons[0] = fates.held_back(turn.attempt(turn.seen(scene.at_the_start, True))) or reasons[0]
        found += [
            (turn.way, attempt.who.name, _at(step, turn.way, leg.activity, reason))
            for step, leg, reason in zip(turn.steps, attempt.legs, reasons, strict=False)
            if reason and _gets_to(cast, turn.players, step)
        ]
    return found


def _impossible(obstacles: Iterable[tuple[int, str, Text]]) -> Iterator[Line]:
    for names, reason in explain.alike((name, why) for _, name, why in obstacles):
        yield Line(Joined([[name for name in dict.fromkeys(names) if name] or None, reason], ": "), "bad")


def _at(step: int, way: int, feat: Activity, reason: Text) -> Text:
    name = Phrase("told.else", way=explain.brief(feat)) if way else explain.brief(feat)
    return Phrase("report.answer", title=Joined([f"({step + 1})", name]), answer=reason)


def _gets_to(cast: CastOdds, places: Sequence[int], step: int) -> bool:
    lost = (sum(p for (at, _), p in cast.characters[n].out_at.items() if at < step) for n in places)
    return any(chance < 1 for chance in lost)


def _successes(scene: Scene, cast: CastOdds) -> Iterator[Text]:
    """Each one's chance, unless it is only that of standing by, or of staying unconscious."""
    turns = list(possible_turns(scene))
    with_a_part = {place for turn in turns for place in turn.places}
    has_a_rescue = any(isinstance(leg.activity, Rescue) for turn in turns for leg in legs_of(turn.subject))
    for place, one in enumerate(cast.characters):
        if one.character.status and not (has_a_rescue and place in with_a_part):
            yield explain.outcome_name(Outcome.DROWNED)
        elif place not in with_a_part and one.success == 1:
            yield Phrase("told.no_part")
        else:
            yield figure(cast, one.success)


def _time(scene: Scene, cast: CastOdds) -> list[Line]:
    is_late = any(Outcome.LATE in one.outcomes for one in cast.characters)
    return list(lateness.of_a_scene(scene)) if is_late else []


def blocks(scene: Scene, cast: CastOdds, exact: bool, helps: Sequence[Advice], at_pause: bool) -> list[Block]:
    time = [] if at_pause else _time(scene, cast)
    obstacles = _obstacles(scene, cast)
    whole = list(_whole(scene, cast, exact, helps, [*time, *_impossible(obstacles)]))
    worst = sorted(_troubles(scene, cast), key=lambda each: -each[0])[:_MOST_IN_SHORT]
    wrong = [Line(Phrase("report.wrong_at", where=where, what=what)) for _, (where, what) in worst]
    each = next(block for block in whole if isinstance(block, Table) and block.header)
    short: list[Block] = [
        *islice(_mishaps(scene, cast), 1),
        *wrong,
        *time,
        each,
        *_advice(solved.best(helps)),
    ]
    vital = [*_impossible(each for each in obstacles if not each[0]), *rules_in_force.unusual(scene.terms)]
    return gist.answer_first(whole, len(scene.cast), short, vital)


def _whole(
    scene: Scene, cast: CastOdds, exact: bool, helps: Sequence[Advice], notes: Sequence[Line]
) -> Iterator[Block]:
    yield Headline(Phrase("report.answer", title=steps.title(scene), answer=overall(scene, cast)))
    yield from _mishaps(scene, cast)
    yield from _goes_wrong(scene, cast)
    yield from notes
    rows = [
        [
            one.character.name,
            success,
            charts.mean(one.fatigue),
            charts.mean(one.damage),
            _dangers(cast, one),
        ]
        for one, success in zip(cast.characters, _successes(scene, cast), strict=True)
    ]
    yield Table(rows, "<>>><", [Phrase("input.name"), *solved.COST_HEADER, Phrase("told.risks")])
    yield from _advice(helps)
    if exact:
        each: dict[Text, Fraction] = {one.character.name: one.success for one in cast.characters}
        yield solved.exactly({Phrase("report.all_succeed"): cast.all_succeed, **each})
    if cast.plays:
        yield Line(estimates.note(cast.plays), "quiet")
    yield from explain.book_line(scene.terms.book)
