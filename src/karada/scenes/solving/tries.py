"""The odds of each turn's effects, solved once for all the standings that would fare alike."""

from collections import defaultdict
from collections.abc import Callable
from math import inf

from karada.engine.actor import End
from karada.engine.budget import PLANNING
from karada.engine.outcomes import Outcome
from karada.engine.resuming import Start
from karada.engine.solution import Solution
from karada.engine.survey import Solver
from karada.engine.weights import Weights
from karada.feats import Haul, Rest
from karada.scenes.attempt import Attempt
from karada.scenes.scene import Places
from karada.scenes.scheduler import Running
from karada.scenes.solved import solution_of_the_rest
from karada.scenes.standing import Effect, Standing, TryEnd
from karada.scenes.turns import Seen, Turn
from karada.tuples import NamedTuple
from karada.words.numbers import simplest

Effects = tuple[tuple[int, Effect], ...]  # by place


class _Solved(NamedTuple):
    ends: Weights[TryEnd]
    # The most that it can cost while the pools still matter, which they do not for a last landing.
    most_fatigue: float
    most_damage: float


class TryOdds:
    """If not `timed`, nothing takes any time, which leaves far fewer cases."""

    def __init__(self, solver: Callable[[], Solver], timed: bool) -> None:
        """`solver` is asked for one each time that a try has to be solved."""
        self._solver, self.timed = solver, timed
        self._solved: dict[Attempt, _Solved] = {}
        self._by_view: dict[tuple[object, ...], _Solved] = {}
        self._effects: dict[tuple[object, ...], Weights[Effects]] = {}

    @property
    def cases(self) -> int:
        """How many ways of standing before a turn it has looked into."""
        return len(self._by_view)

    def effects(self, turn: Turn, seen: Seen) -> Weights[Effects]:
        if (key := (turn, *seen.items())) not in self._effects:
            if (simple := self._with_stand_ins(turn, seen)) != seen:
                found = self.effects(turn, simple)
            elif turn.playing(seen):
                found = _effects_of(turn, seen, self._solve(turn, seen).ends)
            else:
                found = Weights({(): 1}, 1)
            self._effects[key] = found
        return self._effects[key]

    def ends(self, turn: Turn, seen: Seen) -> Weights[TryEnd]:
        return self._solve(turn, self._with_stand_ins(turn, seen)).ends

    def effects_of_the_rest(self, running: Running) -> Weights[Effects]:
        """Of a try that is waiting."""
        live, so_far = running.live, running.live.result()
        first = live.attempt.state
        fatigue, damage = first.fatigue + so_far.fatigue_meanwhile, first.damage + so_far.damage_meanwhile
        solved = _ends(solution_of_the_rest(live, self._solver()), live.attempt, fatigue, damage)
        ends = solved.ends if self.timed else solved.ends.gathered(lambda end: end._replace(seconds=0))
        return _effects_of(running.turn, running.seen, ends)

    def stand_in(self, turn: Turn, seen: Seen, place: int) -> Standing | None:
        return self._with_stand_ins(turn, seen, (place,))[place]

    def _with_stand_ins(self, turn: Turn, seen: Seen, only: Places = ()) -> Seen:
        """Each player as rested and whole as they can be taken to be, with the try going just as it would."""
        bodies, simple = turn.scene.bodies, dict(seen)
        own = {place: now for place in turn.playing(seen) if (now := seen[place])}
        roughly = {place: now.roughly(bodies[place]) for place, now in own.items()}
        if not (worn := [place for place in only or own if own.get(place) != roughly.get(place)]):
            return seen
        _, most_fatigue, most_damage = self._solve(turn, {**seen, **roughly})
        for place in worn:
            body, now, rough = bodies[place], own[place], roughly[place]
            next_fatigue = min([mark for mark in (body.tired_at, body.fp) if mark > now.fatigue], default=inf)
            next_damage = min([mark for mark in (body.wounded_at, body.hp) if mark > now.damage], default=inf)
            simple[place] = now._replace(
                fatigue=rough.fatigue if now.fatigue + most_fatigue < next_fatigue else now.fatigue,
                damage=rough.damage if now.damage + most_damage < next_damage else now.damage,
            )
        return simple

    def _solve(self, turn: Turn, seen: Seen) -> _Solved:
        key = turn, *((place, now and now._replace(clock=0)) for place, now in seen.items())
        if key not in self._by_view:
            attempt = turn.attempt(seen, self.timed)
            if attempt not in self._solved:
                solver = self._solver()
                solver.budget.charge(planning(attempt))
                first = attempt.state
                solution = Solution(attempt.courses, attempt.plans[0].body, Start(first), solver)
                self._solved[attempt] = _ends(solution, attempt, first.fatigue, first.damage)
            self._by_view[key] = self._solved[attempt]
        return self._by_view[key]


def planning(attempt: Attempt) -> int:
    """The work of laying it out."""
    return PLANNING * len(attempt.legs) * (2 * len(attempt.who.members) - 1)


def _effects_of(turn: Turn, seen: Seen, ends: Weights[TryEnd]) -> Weights[Effects]:
    return ends.gathered(lambda end: tuple(turn.effects(seen, end).items()))


def _ends(solution: Solution, attempt: Attempt, fatigue: int, damage: int) -> _Solved:
    """Costs count from so much `fatigue` and `damage`."""
    finals, allowed = solution.endings(), attempt.scene_deadline
    parts: dict[int, dict[TryEnd, int]] = defaultdict(lambda: defaultdict(int))
    for (leg, state), weight in finals.by_key.items():
        outcome = state.then.outcome if isinstance(state.then, End) else Outcome.SUCCESS
        left = state.carried.time_left
        seconds = simplest(allowed - left) if allowed and left is not None else 0
        for to, ways, out_of, _ in solution.landing(state):
            costs = state.fatigue - fatigue, state.damage + to.damage - damage, seconds
            luck_used = to.carried.luck_used - attempt.luck_used
            end = TryEnd(outcome, leg, *costs, luck_used, to.carried.load, to.carried.falls)
            parts[out_of][end] += weight * ways
    ends = Weights.of((by_key, out_of * finals.denominator) for out_of, by_key in parts.items())
    most_damage = max(state.damage for _, state in finals.by_key) - damage
    feats = [leg.activity for leg in attempt.legs]
    # One member's weakness draws a team's haul out for them all.
    if attempt.is_team and any(isinstance(feat, Haul) for feat in feats):
        return _Solved(ends, inf, inf)
    if any(isinstance(feat, Rest) for feat in feats) or any(plan.fatigue_reads for plan in attempt.plans):
        return _Solved(ends, inf, most_damage)
    return _Solved(ends, max(state.fatigue for _, state in finals.by_key) - fatigue, most_damage)
