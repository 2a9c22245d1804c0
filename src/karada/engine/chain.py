"""Numbers the states that a body can be in, and caches where each beat takes each of them."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import Any

from karada.engine.actor import Beat, Body, Carried, End, State
from karada.engine.beat_table import BeatTable, Walk
from karada.engine.budget import SHALLOW_BITS, WALKING_A_PATH, Budget, handing_on
from karada.engine.rows import BeatRows, Transition
from karada.engine.walker import Path, Walker
from karada.words.numbers import Exact

_LONGEST_CYCLE = 6  # of steps, for a tally that counts round
_BATCH = 2000
_WAITED = State._fields[1:].index("waited")


class Chain:
    """For one body. With `follows_clock`, as for a trail, states that have lost different times stay apart.

    A beat that hands on to another leads to a state that is passed through within the same tick. Such a
    state has a row of its own, whose denominator divides that of every row that leads to it. A loop of
    n retries is then n rows of two moves, where writing it out would be n rows of n.
    """

    def __init__(self, body: Body, budget: Budget, follows_clock: bool = False) -> None:
        self.body = body
        self.follows_clock = follows_clock
        self.wait_ticks = 1  # to a second, for every wait so far to be whole
        self._span = body.fp + 1
        self._rests: list[tuple[Any, ...]] = []  # a state less its fatigue
        self._firsts: dict[tuple[Any, ...], int] = {}
        self._cleaned: dict[tuple[int, bool], int] = {}
        self.ends: dict[int, End] = {}
        self._ending: set[int] = set()  # the same states, to intersect with
        self._unfinished: dict[int, Beat] = {}
        self._handed_to: set[object] = set()  # the rules of their beats
        self._onward = BeatTable()  # the rows of the unfinished states
        self._rank: dict[int, int] = {}  # higher than that of any state that it leads to
        self._tables: dict[Beat, BeatTable] = {}
        self._met: dict[int, tuple[Beat, BeatTable]] = {}  # the same by id, since a beat is slow to hash
        self._budget, self._unbooked = budget, 0.0
        self._walker = Walker(body, budget)
        self._landings: dict[tuple[Beat, Carried], list[Path]] = {}

    def number(self, state: State) -> int:
        """States that differ only in fatigue have numbers that differ by as much."""
        rest = state[1:]
        unused = len(self._rests) * self._span
        first = self._firsts.setdefault(rest, unused)
        if first == unused:
            self._rests.append(rest)
        number = first + state.fatigue
        if state.then:
            self._note(number, state.then)
        return number

    def _note(self, number: int, then: End | Beat) -> None:
        if isinstance(then, End):
            self.ends[number] = then
            self._ending.add(number)
        else:
            self._unfinished[number] = then
            self._handed_to.add(then[0])

    def state(self, number: int) -> State:
        rest, fatigue = divmod(number, self._span)
        return tuple.__new__(State, (fatigue, *self._rests[rest]))

    def cleaned(self, number: int, new_feat: bool) -> int:
        """The state with no wait and, for a new feat, with nothing but its costs and what it carries."""
        fatigue = number % self._span
        if (key := (number - fatigue, new_feat)) not in self._cleaned:
            state = self.state(number - fatigue)
            clean = State(0, state.damage, 0, state.carried) if new_feat else state._replace(waited=0)
            self._cleaned[key] = self.number(clean)
        return self._cleaned[key] + fatigue

    def waited(self, number: int) -> Exact:
        seconds: Exact = self._rests[number // self._span][_WAITED]
        return seconds

    def landing(self, beat: Beat, carried: Carried) -> list[Path]:
        """What a landing does to someone unhurt. It adds as much to anyone else's damage."""
        if (key := (beat, carried)) not in self._landings:
            self._landings[key] = self._walker.paths(beat, State(carried=carried))
        return self._landings[key]

    def step(self, beat: Beat, live: set[int]) -> tuple[BeatRows, set[int]]:
        """The step, and the states that are live after it."""
        if not (met := self._met.get(id(beat))):
            met = self._met[id(beat)] = beat, self._tables.setdefault(beat, BeatTable())
        table = met[1]
        for before, step, after in table.recent:
            if before == live:
                return step, after
        if new := live.difference(table.rows):
            self._add_rows(table, beat, sorted(new))
        sweep = table.sweep(live)
        swept, others = (sweep.targets, sweep.others) if sweep else ((), live)
        reached = set(swept).union(*map(table.targets.__getitem__, others))
        through = self._follow(reached) if self._rank and not self._rank.keys().isdisjoint(reached) else []
        if len(table.denominators) == 1:
            (scale,) = table.denominators
        else:
            scale = lcm(*{table.rows[number].denominator for number in live})
        if endings := self._ending & reached:
            reached -= endings
        step = BeatRows(table.rows, scale, through, endings, table.waits, sweep)
        table.recent.insert(0, (live, step, reached))
        del table.recent[_LONGEST_CYCLE:]
        return step, reached

    def free_chances(self, row: Transition, number: int) -> list[Fraction] | None:
        """Of the moves from a state that cost it nothing. None if one of them is not the beat's last."""
        costs = self.state(number)[:2]
        free = [(to, ways) for to, ways in row.moves if self.state(to)[:2] == costs and to not in self.ends]
        if any(to in self._unfinished for to, _ in free):
            return None
        return [Fraction(ways, row.denominator) for _, ways in free]

    def _copy_row(self, table: BeatTable, beat: Beat, number: int) -> bool:
        """A beat that hands on to itself may have met this state already, on a later turn."""
        rest, fatigue = divmod(number, self._span)
        first = self._firsts.get((*self._rests[rest][:-1], beat))
        if first is None or (row := self._onward.rows.get(first + fatigue)) is None:
            return False
        table.add(number, row, self._onward.targets[first + fatigue])
        return True

    def _add_rows(self, table: BeatTable, beat: Beat, numbers: list[int]) -> None:
        for number in numbers:
            walk = table.walks.get(number // self._span)
            if walk and not walk.sequels and number in walk.alike:
                table.add_shifted(number, walk.number)
            elif not (beat[0] in self._handed_to and self._copy_row(table, beat, number)):
                walk, targets = self._walk(table, beat, number)
                if walk.sequels:
                    self._finish(targets)
                self._add_row(table, number, walk, targets)
                table.note_if_tiring(walk)

    def _walk(self, table: BeatTable, beat: Beat, number: int) -> tuple[Walk, list[int]]:
        """A walk that serves for a state, and the numbers that its paths lead that state to."""
        walk = table.walks.get(rest := number // self._span)
        if walk and number in walk.alike:
            self._charge(WALKING_A_PATH * len(walk.paths))
            by = number - walk.number
            for to, then in walk.sequels:
                self._note(to + by, then)
            return walk, [to + by for to in walk.targets]
        walker = self._walker
        paths = walker.paths(beat, self.state(number))
        targets = [self.number(self._on_the_clock(path) if self.follows_clock else path[0]) for path in paths]
        alike = range(number - int(walker.less), number + int(walker.more) + 1)
        walk = table.walks[rest] = Walk(number, alike, paths, targets)
        return walk, targets

    def _charge(self, work: float) -> None:
        """In batches, since to book a row takes as long as to shift it."""
        self._unbooked += work
        if self._unbooked > _BATCH:
            self._budget.survey(self._unbooked)
            self._unbooked = 0

    def _on_the_clock(self, path: Path) -> State:
        """Damage past the last hit point tells on no trail."""
        (fatigue, damage, tally, kept, _, before, then), _, _, waited = path
        return State(fatigue, min(damage, self.body.hp), tally, kept, None, before + waited, then)

    def _finish(self, numbers: Iterable[int]) -> None:
        """Give rows to the unfinished states among these, and first to all that they lead to."""
        walked: dict[int, tuple[Walk, list[int]]] = {}
        pending = [number for number in numbers if number in self._unfinished]
        while pending:
            number = pending[-1]
            if number in self._rank:
                pending.pop()
            elif number in walked:
                self._add_row(self._onward, number, *walked.pop(number))
                row = self._onward.rows[number]
                if (bits := row.denominator.bit_length()) > SHALLOW_BITS:
                    self._charge(handing_on(len(row.moves), bits))
                self._rank[number] = len(self._rank)
            else:
                _, targets = walked[number] = self._walk(self._onward, self._unfinished[number], number)
                pending += [target for target in targets if target in self._unfinished]

    def _add_row(self, table: BeatTable, number: int, walk: Walk, targets: list[int]) -> None:
        paths, onward, denominator = walk.paths, self._onward.rows, 1
        for at, target in enumerate(targets):
            if denominator % (its := paths[at][2] * onward.get(target, _THERE).denominator):
                denominator = lcm(denominator, its)
        moves: dict[int, int] = {}
        waits: list[tuple[int, Any]] = []
        mean_wait: Exact = 0
        for at, target in enumerate(targets):
            _, ways, out_of, waited = paths[at]
            later = onward.get(target, _THERE)
            factor = ways * (denominator // (out_of * later.denominator))
            moves[target] = moves.get(target, 0) + factor
            if waited:
                waits.append((target, factor * waited))
                self.wait_ticks = lcm(self.wait_ticks, waited.denominator)
            if waited or later.mean_wait:
                mean_wait += factor * (waited * later.denominator + later.mean_wait)
        table.add(number, Transition(denominator, list(moves.items()), waits, mean_wait), list(moves))

    def _follow(self, reached: set[int]) -> list[tuple[int, Transition]]:
        """Replace the unfinished states in `reached` with where they lead, and list those states in order."""
        pending = [number for number in reached if number in self._rank]
        through = pending[:]
        while pending:
            for target in self._onward.targets[pending.pop()]:
                if target not in reached:
                    reached.add(target)
                    if target in self._rank:
                        pending.append(target)
                        through.append(target)
        reached.difference_update(through)
        through.sort(key=self._rank.__getitem__, reverse=True)
        return [(number, self._onward.rows[number]) for number in through]


_THERE = Transition(1, [], [], 0)  # for a state that hands on to nothing
