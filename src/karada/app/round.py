"""Everyone's go at one question, one total at a time. Nothing is charged until the round is settled."""

from dataclasses import replace
from functools import cached_property
from typing import Self

from karada.engine.sources import accept
from karada.records import record
from karada.scenes.going import Change
from karada.scenes.play import Play, Played, waiting_in
from karada.scenes.rolled import Result
from karada.words.errors import KaradaError


@record()
class Go:
    """One actor's feat, or a whole chase."""

    play: Play
    members: tuple[int, ...] = ()  # in a campaign, the id of each member of each actor
    taken_up_at: int | None = None  # if it had been paused, after how many steps
    pause: int = 0  # the number of that pause, in a campaign
    keep_load: bool = False
    stopped: bool = False

    @cached_property
    def so_far(self) -> Played:
        return self.play.so_far()

    def back(self) -> Self:
        play = self.play.back()
        return replace(
            self, play=play, taken_up_at=self.taken_up_at and min(self.taken_up_at, len(play.steps))
        )


@record()
class Round:
    goes: tuple[Go, ...]
    named: bool = False  # whether its JSON lists the characters

    @cached_property
    def _turn(self) -> int:
        waiting = (n for n, go in enumerate(self.goes) if not go.stopped and waiting_in(go.so_far))
        return next(waiting, len(self.goes))

    @property
    def go(self) -> Go | None:
        """Whose turn it is. None once everyone has finished or stopped."""
        return self.goes[self._turn] if self._turn < len(self.goes) else None

    @property
    def waiting(self) -> Result | None:
        """Whoever has to roll next."""
        return waiting_in(self.go.so_far) if self.go else None

    def then(self, step: int | Change | None) -> Self:
        """With a total or a change. None stops whoever's turn it is."""
        go, waiting = self.go, self.waiting
        if not (go and waiting and waiting.waiting):
            raise KaradaError("pause.is_over")
        if step is None:
            return self._with(self._turn, replace(go, stopped=True))
        later = replace(
            go, play=go.play.then(accept(waiting.waiting, step) if isinstance(step, int) else step)
        )
        later.so_far  # noqa: B018 (refuses an impossible change now, while it can still be left out)
        return self._with(self._turn, later)

    def back(self) -> Self:
        """Without the last total, change or stop, whoever's it was."""
        for n, go in reversed(list(enumerate(self.goes[: self._turn + 1]))):
            if go.stopped or go.play.steps:
                return self._with(n, replace(go, stopped=False) if go.stopped else go.back())
        raise KaradaError("pause.nothing_to_take_back")

    def _with(self, n: int, go: Go) -> Self:
        return replace(self, goes=(*self.goes[:n], go, *self.goes[n + 1 :]))
