"""What there is to tell about one play: how it went, and how things stand after it."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from karada.books.scope import Scope
from karada.scenes.chase_rolled import ChaseResult
from karada.scenes.going import Change
from karada.scenes.rolled import Result

_Played = TypeVar("_Played", Result, ChaseResult)


class Standing(NamedTuple):
    """An actor's members as they now are. Each may have been renamed, hurt or rested during a pause."""

    members: Sequence[Scope]

    @property
    def name(self) -> str:
        return "+".join(member.who.name for member in self.members if member.who.name)


class Account(NamedTuple, Generic[_Played]):
    whole: _Played
    standings: Sequence[Standing]  # one for each of its results
    at_pause: _Played | None = None  # how it stood when it was taken up again
    changes: Sequence[Change] = ()
    resume: str | None = None  # the command that goes on, if it has stopped

    @property
    def part(self) -> _Played:
        """Since it was taken up again, or else all of it."""
        return self.whole.since(self.at_pause) if self.at_pause else self.whole
