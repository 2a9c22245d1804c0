"""Where a beat takes each state, and moving weights along that.

These are plain classes, since the solver's inner loops read them and a named tuple is slower to read.
"""

from typing import Any

from karada.words.numbers import Exact

Moves = list[tuple[int, int]]  # pairs of a state's number and what its weight is multiplied by


class Transition:
    """Where one beat takes one state, out of `denominator` ways."""

    __slots__ = ("denominator", "mean_wait", "moves", "waits")

    def __init__(self, denominator: int, moves: Moves, waits: Moves, mean_wait: Exact) -> None:
        self.denominator = denominator
        self.moves = moves
        self.waits = waits  # the moves that lose time, each times its seconds
        self.mean_wait = mean_wait  # times the denominator, and with all that it hands on to


class Sweep:
    """The commonest step: an unbroken `run` of states, each of which `stays` or `pays` a point of fatigue."""

    __slots__ = ("others", "pays", "run", "stays", "targets")

    def __init__(self, run: range, stays: int, pays: int, others: list[int]) -> None:
        self.run = run
        self.stays = stays  # none, for a toll
        self.pays = pays
        self.others = others  # the step's other states
        self.targets = range(run.start + (not stays), run.stop + 1)

    def of(self, weights: dict[int, Any]) -> dict[int, Any]:
        """Where the run's weights go. Each lands in one sum, which takes half the time."""
        if not self.stays:
            return dict(zip(self.targets, map(weights.__getitem__, self.run), strict=True))
        moved, paid, stays, pays = {}, 0, self.stays, self.pays
        for number in self.run:
            weight = weights[number]
            moved[number] = weight * stays + paid
            paid = weight * pays
        moved[self.run.stop] = paid
        return moved


class BeatRows:
    """One beat, from all the states that can meet it."""

    __slots__ = ("endings", "passing_through", "rows", "scale", "sweep", "waits")

    def __init__(
        self,
        rows: dict[int, Transition],
        scale: int,
        passing_through: list[tuple[int, Transition]],
        endings: set[int],
        waits: bool,
        sweep: Sweep | None,
    ) -> None:
        self.rows = rows
        self.scale = scale  # a common denominator of those rows
        self.passing_through = passing_through  # with a beat still to play, each before those it leads to
        self.endings = endings
        self.waits = waits  # whether time may be lost
        self.sweep = sweep


def advance(weights: dict[int, Any], step: BeatRows) -> dict[int, Any]:
    """The weights after a step, of all the states that can meet it or of only some."""
    rows, scale, sweep = step.rows, step.scale, step.sweep
    if sweep and len(weights) < len(sweep.run) + len(sweep.others):
        sweep = None
    moved = sweep.of(weights) if sweep else {}
    for number in sweep.others if sweep else weights:
        row, weight = rows[number], weights[number]
        if row.denominator != scale:
            weight *= scale // row.denominator
        for target, ways in row.moves:
            if target in moved:
                moved[target] += weight * ways
            else:
                moved[target] = weight * ways
    for number, row in step.passing_through:
        if weight := moved.pop(number, 0):
            for target, ways in row.moves:
                if target in moved:
                    moved[target] += weight * ways
                else:
                    moved[target] = weight * ways
    return moved
