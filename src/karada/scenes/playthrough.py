"""A scene in play, as data: the scene as it began, and each move since.

Rolling at once, the prompt, a resumed pause and the live table all add moves to one of these. It can be
stored, shared, stepped back, and solved from any pause.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Self, cast

from karada.engine.sources import Source, Throw
from karada.lazy import cached_property
from karada.records import record, replace
from karada.scenes.attempt import Caching
from karada.scenes.moves import Change, Move, Restart, Total
from karada.scenes.result import SceneResult
from karada.scenes.scene import Places, Scene
from karada.scenes.scheduler import MayThrow, Scheduler
from karada.words.errors import KaradaError

# Where the latest playthroughs stand, so that one more move does not replay all those before it.
_recent: dict[Scene, Scheduler] = {}
_MOST_RECENT = 16


@record()
class Playthrough(Caching):
    """`stopped` has those who chose to pause, and `seed` is kept while it has given every total."""

    scene: Scene
    moves: tuple[Move, ...] = ()
    stopped: frozenset[int] = frozenset()
    seed: int | None = None

    @property
    def everyone(self) -> range:
        return range(len(self.scene.cast))

    @cached_property
    def result(self) -> SceneResult:
        """Up to the next rolls."""
        with self.scheduler() as scheduler:
            return scheduler.result(self.seed)

    def result_of(self, among: Collection[int]) -> SceneResult:
        """With only the tries of those `among` these places."""
        if len(among) == len(self.everyone):
            return self.result
        tries = tuple(each for each in self.result.tries if each.places[0] in among)
        dice = tuple(
            total
            for move in self.moves
            if type(move) is Total and move.place in among
            for total in move.totals
        )
        return replace(self.result, tries=tries, dice=dice, places=tuple(sorted(among)))

    def then(self, *moves: Move) -> Self:
        """Refused if one of them cannot be made. A total or a change takes up a part that had stopped."""
        later = replace(self, moves=self.moves + moves, seed=None)
        with later.scheduler():
            chosen = [move.place for move in moves if isinstance(move, Total | Change)]
            return later.going_on(*chosen) if self.stopped else later

    def rolled(
        self, source: Source, among: Collection[int] | None = None, may_throw: MayThrow | None = None
    ) -> Self:
        """With the source's totals for all parts, or for those `among` these places, until it stops."""
        among = self.everyone if among is None else among
        with self.scheduler() as scheduler:
            stopped = scheduler.roll(source, among, may_throw)
            if self.scene.is_written:  # only the tries that these dice were for
                rolls = scheduler.result(None).waiting
                ours = {each.place for each in rolls if not may_throw or may_throw(each.places, each.roll)}
                stopped = (stopped & ours) | (self.stopped & {each.place for each in rolls}) - ours
            else:
                stopped |= self.stopped.difference(among)
            seed = None if self.moves else source.seed
            return replace(self, moves=tuple(scheduler.moves), stopped=frozenset(stopped), seed=seed)

    def stopping(self, place: int) -> Self:
        return replace(self, stopped=self.stopped.union(self._stops_with(place)))

    def going_on(self, *places: int) -> Self:
        return replace(self, stopped=self.stopped.difference(*map(self._stops_with, places)))

    def _stops_with(self, place: int) -> Places:
        """The tries of a written scene stop and go on one by one."""
        return (place,) if self.scene.is_written else self.scene.part_of(place)

    def last_choice(self, among: Collection[int]) -> int | None:
        """Where the latest total or change of these places is in `moves`."""
        moves = self.moves
        latest_first = (n for n in reversed(range(len(moves))) if moves[n].place in among)
        return next((n for n in latest_first if isinstance(moves[n], Total | Change)), None)

    def stands_alone(self, n: int) -> bool:
        """Whether every total and change after that move could have been made without it."""
        scheduler = self.as_it_was(n).replayed()
        for move in self.moves[n + 1 :]:
            waiting = {each.places[0] for each in scheduler.waiting(self.scene.part_of(move.place))}
            if isinstance(move, Total | Change) and move.place not in waiting:
                return False
            scheduler.make(move)
        return True

    def back(self, among: Collection[int]) -> Self:
        """Without that total or change. What has happened elsewhere since still stands."""
        if (n := self.last_choice(among)) is None:
            raise KaradaError("pause.nothing_to_take_back")
        earlier = replace(self, moves=self.moves[:n] + self.moves[n + 1 :])
        return earlier.going_on(self.moves[n].place).then()

    def luck_offered(self, place: int) -> bool:
        """Whether their latest move was a failed roll of their own, on which they can still spend Luck."""
        return self._open_to_luck(place) is not None

    def with_luck(self, place: int, throws: Sequence[Throw]) -> Self:
        """With that roll made twice more. Stepping back then takes back all three."""
        if (n := self._open_to_luck(place)) is None:
            raise KaradaError("luck.not_now")
        lucky = cast("Total", self.moves[n])._replace(luck=tuple(throws))
        return replace(self, moves=(*self.moves[:n], lucky, *self.moves[n + 1 :])).going_on(place).then()

    def _open_to_luck(self, place: int) -> int | None:
        """Where that roll is in `moves`. The offer ends with any move that may have followed from it."""
        if not self.scene.cast[place].traits.get("luck"):
            return None
        moves, part = self.moves, self.scene.part_of(place)
        n = next((n for n in reversed(range(len(moves))) if moves[n].place == place), None)
        if n is None or not isinstance(failed := moves[n], Total) or failed.luck:
            return None
        with self.as_it_was(n).scheduler() as scheduler:
            under_way = dict(scheduler.running)
            if not under_way[place].live.may_spend_luck(failed.total):
                return None
            scheduler.make(failed)
            for move in moves[n + 1 :]:
                now = scheduler.running.get(move.place)
                if move.place in part and (scheduler.race or now is not under_way.get(move.place)):
                    return None
                scheduler.make(move)
        return n

    def as_it_was(self, moves: int) -> Self:
        """After so many of its moves."""
        return replace(self, moves=self.moves[:moves], seed=None)

    def replayed(self) -> Scheduler:
        """One that is the caller's to keep."""
        scheduler = _recent.pop(self.scene, None)
        restarts = cast("list[Restart]", list(takewhile(lambda move: type(move) is Restart, self.moves)))
        made = scheduler.moves if scheduler else []
        if not scheduler or len(made) < len(restarts) or self.moves[: len(made)] != tuple(made):
            scheduler = Scheduler(self.scene, restarts)
        for move in self.moves[len(scheduler.moves) :]:
            scheduler.make(move)
        return scheduler

    @contextmanager
    def scheduler(self) -> Iterator[Scheduler]:
        """No other thread has it meanwhile, and one that an error has left halfway is not used again."""
        yield (scheduler := self.replayed())
        _recent[self.scene] = scheduler
        for oldest in list(_recent)[:-_MOST_RECENT]:
            _recent.pop(oldest, None)
