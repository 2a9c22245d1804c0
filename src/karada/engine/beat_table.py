"""What the solver has learnt about one beat, kept so that it is played for as few states as may be."""

from bisect import bisect_left

from karada.engine.rows import BeatRows, Sweep, Transition
from karada.engine.walker import Path

_SHORTEST_SWEEP = 4


class Walk:
    """The paths from one state. Shifted, they serve those that differ only in a fatigue that is `alike`."""

    __slots__ = ("alike", "number", "paths", "sequels", "targets")

    def __init__(self, number: int, alike: range, paths: list[Path], targets: list[int]) -> None:
        self.number, self.alike, self.paths, self.targets = number, alike, paths, targets
        self.sequels = [(targets[at], then) for at, path in enumerate(paths) if (then := path[0].then)]


class BeatTable:
    __slots__ = ("denominators", "recent", "rows", "targets", "tiring", "waits", "walks")

    def __init__(self) -> None:
        self.rows: dict[int, Transition] = {}
        self.targets: dict[int, list[int]] = {}
        self.denominators: set[int] = set()
        self.waits = False
        self.walks: dict[int, Walk] = {}  # the latest, for each state less its fatigue
        # States that only stay or pay a point of fatigue, and the ways to each.
        self.tiring: tuple[range, int, int] | None = None
        self.recent: list[tuple[set[int], BeatRows, set[int]]] = []

    def add(self, number: int, row: Transition, targets: list[int]) -> None:
        self.rows[number] = row
        self.targets[number] = targets
        self.denominators.add(row.denominator)
        if row.mean_wait:
            self.waits = True

    def add_shifted(self, number: int, model: int) -> None:
        row, by = self.rows[model], number - model
        moves, targets = [], []
        for to, ways in row.moves:
            moves.append((to + by, ways))
            targets.append(to + by)
        waits = row.waits and [(to + by, seconds) for to, seconds in row.waits]
        self.rows[number] = Transition(row.denominator, moves, waits, row.mean_wait)
        self.targets[number] = targets

    def note_if_tiring(self, walk: Walk) -> None:
        if walk.sequels or len(walk.alike) < _SHORTEST_SWEEP:
            return
        ways = dict(self.rows[walk.number].moves)
        stays, pays = ways.pop(walk.number, 0), ways.pop(walk.number + 1, 0)
        if pays and not ways and (stays or pays == 1):
            self.tiring = walk.alike, stays, pays

    def sweep(self, live: set[int]) -> Sweep | None:
        if not self.tiring or len(self.denominators) > 1:
            return None
        (alike, stays, pays), numbers = self.tiring, sorted(live)
        start, stop = bisect_left(numbers, alike.start), bisect_left(numbers, alike.stop)
        if stop - start < _SHORTEST_SWEEP or numbers[stop - 1] - numbers[start] >= stop - start:
            return None
        return Sweep(
            range(numbers[start], numbers[stop - 1] + 1), stays, pays, numbers[:start] + numbers[stop:]
        )
