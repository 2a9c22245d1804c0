"""After a written scene's bad odds: what the party could do about its weakest step."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from karada.engine.budget import LIMIT, Budget
from karada.engine.outcomes import Outcome
from karada.engine.survey import Solver
from karada.feats.kinds import THEM, Other
from karada.records import replace
from karada.scenes import advice
from karada.scenes.advice import Advice
from karada.scenes.attempt import legs_of
from karada.scenes.odds import mishaps
from karada.scenes.phases import possible_turns
from karada.scenes.playthrough import Playthrough
from karada.scenes.scene import Scene, Way
from karada.scenes.solving.cast import CastOdds
from karada.scenes.solving.exact import Factored
from karada.scenes.solving.tries import TryOdds
from karada.words.phrase import Phrase, Text

_PATIENCE = LIMIT / 8  # for all of it, since nobody asked for it
_MOST_ASKED = 2
_MOST_IN_THE_CAST = 12

_Changes = Iterator[tuple[Text, Scene]]
Writer = Callable[[Scene, int, int], Text]  # gives the lines of a step's way, as they are typed


def advice_on(scene: Scene, cast: CastOdds, write: Writer) -> Sequence[Advice]:
    """Each with the exact chance that all then succeed. A scene that had to be estimated has none."""
    if cast.plays or cast.all_succeed >= advice.BAD_ODDS or len(scene.cast) > _MOST_IN_THE_CAST:
        return ()
    still_in = [Fraction(1), *cast.all_still_in]
    step = max(range(len(scene.steps)), key=lambda n: still_in[n] - still_in[n + 1])
    failing = [each.place for each in mishaps(cast) if each.step == step]
    weakest = failing[0] if failing and not scene.steps[step].for_all else None
    return _better_than(cast.all_succeed, scene, step, weakest, write)


@lru_cache(maxsize=32)
def _better_than(
    success: Fraction, scene: Scene, step: int, weakest: int | None, write: Writer
) -> Sequence[Advice]:
    budget = Budget(limit=_PATIENCE)
    solver = Solver(budget, in_full=False)
    tries = TryOdds(lambda: solver, timed=bool(scene.within))

    def all_succeed(changed: Scene) -> Fraction:
        (solved := Factored(Playthrough(changed).replayed(), tries, budget)).read()
        return solved.chance(lambda *last: changed.outcome(*last) is Outcome.SUCCESS, changed.everyone)

    found = (advice.best_of(kind, all_succeed) for kind in _kinds(scene, step, weakest, write))
    return advice.worth_saying(found, success)


def _kinds(scene: Scene, number: int, weakest: int | None, write: Writer) -> Iterator[_Changes]:
    step = scene.steps[number]
    first, *others = step.ways
    lone = first.players[0] if isinstance(first.players, tuple) and not first.players[1:] else ()
    free = (who for place, who in enumerate(scene.cast) if place != weakest and place not in lone)
    names = [who.name for who in advice.helpers_among(free, scene.terms)[:_MOST_ASKED] if who.name]

    def changed(change: Text, *ways: Way) -> tuple[Text, Scene]:
        steps = (*scene.steps[:number], step._replace(ways=ways), *scene.steps[number + 1 :])
        better, is_added = replace(scene, steps=steps), len(ways) > len(step.ways)
        return Phrase(
            "advice.add_lines" if is_added else "advice.change_lines",
            step=number + 1,
            change=change,
            lines=write(better, number, len(step.ways) if is_added else 0),
        ), better

    for means in advice.BELAY, advice.HAND:
        helped = ((name, means.on(first.subject, Other(name))) for name in names)
        yield (changed(means.said(name), first._replace(subject=it), *others) for name, it in helped if it)
    if not scene.terms.luck and any(map(advice.has_luck, scene.cast)):
        yield iter([(Phrase("advice.luck_on_lines"), replace(scene, terms=scene.terms._replace(luck=True)))])
    for key, move in (
        () if step.for_all else (("advice.else_hoist", advice.hoisted), ("advice.else_carry", advice.carried))
    ):
        if subject := move(first.subject, THEM):
            hauls_up = move is advice.hoisted and not getattr(legs_of(subject)[0].activity, "down", True)
            yield (
                changed(Phrase(key, name=name), *step.ways, Way(subject, ((scene.place_of(name),),)))
                for name in names
                if not hauls_up or scene.place_of(name) in _climbers(scene, number)
            )


def _climbers(scene: Scene, step: int) -> set[int]:
    """Those who may be at the top by the end of that step."""
    turns = (turn for turn in possible_turns(scene) if turn.steps[0] <= step)
    return {place for turn in turns if advice.hoisted(turn.subject, THEM) for place in turn.players}
