"""Lays a scene's steps out as turns, in phases that each begin when all of the one before is over."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from karada.books.joining import positions
from karada.engine.outcomes import Outcome
from karada.feats import Route
from karada.feats.kinds import THEM, others_in
from karada.scenes.attempt import legs_of
from karada.scenes.scene import PASSENGER, Crowd, Places, Scene, Step, Way
from karada.scenes.standing import PARTY, Standing
from karada.scenes.turns import Landing, Turn
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError

MOST_TURNS = 10_000


class Phase(NamedTuple):
    """A step for each is one phase. A step for all is two: the tries for the party, and then what is left."""

    scene: Scene
    step: int
    turns: list[Turn]
    due: frozenset[int]  # the places that have to get through it, if they are still in
    helpers: frozenset[int]
    only_others: bool = False
    if_the_party_failed: bool = False

    def begin(self, place: int, now: Standing, party: Standing) -> Standing:
        if now.out:
            return now
        is_due = place in self.due and not (self.only_others and now.has_led)
        if self.if_the_party_failed:
            is_due = is_due and bool(party.pending)
            if place == PARTY:
                return Standing(clock=now.clock)
        else:
            helps = place in self.helpers and now.is_able(self.scene.bodies[place])
            as_helper = Standing(*now[:3]).roughly(self.scene.bodies[place]) if helps else None
            now = now._replace(has_led=False, as_helper=as_helper)
        # Whoever never gets a try, as a passenger with no carrier, keeps this outcome.
        return now._replace(pending=Outcome.STRANDED, step=self.step, way=0) if is_due else now

    def end(self, place: int, now: Standing) -> Standing:
        if PARTY in self.due or not (now.pending or now.as_helper):
            return now
        return now._replace(out=now.out or now.pending, pending=None, as_helper=None)


@lru_cache(maxsize=32)
def phases_of(scene: Scene) -> list[Phase]:
    phases: list[Phase] = []
    room = MOST_TURNS

    def counted(turns: Iterator[Turn]) -> list[Turn]:
        nonlocal room
        found = list(islice(_with_landings(turns), room + 1))
        if (room := room - len(found)) < 0:
            raise KaradaError("scene.too_many_tries", most=MOST_TURNS)
        return found

    for numbers, step in _joined(scene):
        ways, first = list(enumerate(step.ways)), step.ways[0]
        for_each = next((n for n, way in ways if way.players is Crowd.ALL), len(ways)) if step.for_all else 0
        shared = counted(_for_all(scene, numbers[0], ways[:for_each]))
        own = counted(_for_each(scene, numbers, ways[for_each:]))
        helpers = frozenset(place for turn in shared + own for place in turn.helpers)
        if step.for_all:
            phases.append(Phase(scene, numbers[0], shared, frozenset([PARTY]), helpers))
            phases.append(Phase(scene, numbers[0], own, frozenset(scene.crowd), helpers, False, True))
        else:
            due = frozenset(sum(_players(scene, first), scene.named_in(first.subject, PASSENGER)))
            phases.append(Phase(scene, numbers[0], own, due, helpers, first.players is Crowd.OTHERS))
    return phases


@lru_cache(maxsize=32)
def possible_turns(scene: Scene) -> list[Turn]:
    """Less the landings, and the turns that no dice could bring about."""
    found: list[Turn] = []
    led: frozenset[int] = frozenset()  # through the step before, if they are still in
    for phase in phases_of(scene):
        due = phase.due - led if phase.only_others else phase.due
        turns = [turn for turn in phase.turns if not isinstance(turn, Landing)]
        # Those who make one try fail it together, and so are in no state to help each other.
        mates = {place: turn.people for turn in turns if not turn.way for place in turn.people}
        for turn in turns:
            whose = turn.players if turn.behalf is None else (turn.behalf,)
            is_a_mate = turn.behalf not in (None, PARTY) and set(turn.players) <= set(mates.get(whose[0], ()))
            if due.intersection(whose) and not is_a_mate:
                found.append(turn)
        if PARTY in due:
            teams = {turn.players for turn in turns}
            led = frozenset(*teams) if len(teams) == 1 and not turns[0].players[1:] else frozenset()
        elif not phase.if_the_party_failed:
            led = due
        elif turns:
            led = frozenset()
    return found


def _players(scene: Scene, way: Way) -> tuple[Places, ...]:
    if isinstance(way.players, tuple):
        return way.players
    return (scene.crowd,) if way.players is Crowd.TOGETHER else tuple((place,) for place in scene.crowd)


def _for_all(scene: Scene, step: int, ways: Sequence[tuple[int, Way]]) -> Iterator[Turn]:
    for n, way in ways:
        for players in _players(scene, way if way.players else ways[0][1]):
            yield Turn(scene, [step] * len(legs_of(way.subject)), n, way.subject, players, PARTY)


def _for_each(scene: Scene, numbers: Sequence[int], ways: Sequence[tuple[int, Way]]) -> Iterator[Turn]:
    for n, way in ways:
        steps = [numbers[0]] * len(legs_of(way.subject)) if n else numbers
        if n == ways[0][0]:
            for players in _players(scene, way):
                yield Turn(scene, steps, n, way.subject, players, is_first_try=True)
            continue
        for place in scene.everyone:
            if way.players in (None, Crowd.ALL):
                yield Turn(scene, steps, n, way.subject, (place,), after=way.after)
            else:
                for players in _players(scene, way):
                    yield Turn(scene, steps, n, way.subject, players, place, way.after)


def _with_landings(turns: Iterator[Turn]) -> Iterator[Turn]:
    for turn in turns:
        if turn.players:
            yield turn
            rides = any(
                other == THEM for leg in legs_of(turn.subject) for _, other in others_in(leg.activity)
            )
            for place in (*turn.passengers, *([turn.behalf] if rides and turn.behalf is not None else [])):
                yield Landing(turn, place)


def _joined(scene: Scene) -> list[tuple[list[int], Step]]:
    """Steps in a row that are one run, swim, march or breath become one, with the step of each leg."""
    joined: list[tuple[list[int], Step]] = []
    for number, step in enumerate(scene.steps):
        legs = legs_of(step.ways[0].subject)
        numbers = [number] * len(legs)
        if joined and _goes_on(scene, scene.steps[number - 1], step):
            earlier, ((way,), _) = joined.pop()
            numbers, step = (
                earlier + numbers,
                Step((way._replace(subject=Route(legs_of(way.subject) + legs)),)),
            )
        joined.append((numbers, step))
    return joined


def _goes_on(scene: Scene, before: Step, after: Step) -> bool:
    if any(step.for_all or step.ways[1:] or step.ways[0].players is Crowd.OTHERS for step in (before, after)):
        return False
    first, second = before.ways[0], after.ways[0]
    last, next_one = legs_of(first.subject)[-1].activity, legs_of(second.subject)[0].activity
    meeting = positions([last, next_one], True)[0]
    return (
        (meeting.goes_on or meeting.breath_goes_on)
        and set(map(frozenset, _players(scene, first))) == set(map(frozenset, _players(scene, second)))
        and scene.named_in(first.subject, PASSENGER) == scene.named_in(second.subject, PASSENGER)
    )
