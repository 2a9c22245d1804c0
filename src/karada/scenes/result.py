"""A scene that has been played out, or as far as its pauses."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Self

from karada.characters.character import Character
from karada.engine.dice import Dice
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.feats import Rescue
from karada.feats.kinds import Other
from karada.lazy import cached_property
from karada.records import field, record, replace
from karada.scenes.attempt import Caching
from karada.scenes.rolled import Result
from karada.scenes.scene import Places, Scene
from karada.scenes.standing import PARTY, Standing
from karada.scenes.turns import Landing, Turn
from karada.tuples import NamedTuple
from karada.words.numbers import Exact

if TYPE_CHECKING:
    from karada.scenes.race import ChaseResult


@record()
class Try:
    """One character's or team's turn at one way. One whose turn has not come is `stopped`, with no roll."""

    places: Places
    result: Result
    turn: Turn = field(compare=False)  # its step and way, and on whose behalf

    @property
    def is_a_landing(self) -> bool:
        return isinstance(self.turn, Landing)

    @property
    def victim(self) -> int:
        """The id of the campaign's member whom it is only there to rescue, or 0."""
        feat = self.result.attempt.subject
        return feat.victim.member if isinstance(feat, Rescue) and isinstance(feat.victim, Other) else 0

    @property
    def rescued(self) -> frozenset[int]:
        """The ids of the campaign's members whom it has brought out of the water."""
        return frozenset(
            feat.victim.member
            for (feat, *_), lap in zip(self.result.attempt.legs, self.result.laps, strict=False)
            if isinstance(feat, Rescue) and isinstance(feat.victim, Other) and lap.outcome is Outcome.SUCCESS
        ) - {0}


class Waiting(NamedTuple):
    """A roll that can be made now, and the try that it is for. A move for it has that try's `place`."""

    roll: Dice
    places: Places
    result: Result

    roller: int  # the place of whoever makes it: a helper, a belayer, or one of the players

    @property
    def place(self) -> int:
        return self.places[0]


class CharacterResult(NamedTuple):
    """What a scene has come to for one of its cast. `who` has any load that was changed on the way."""

    who: Character
    outcome: Outcome
    fatigue: int
    damage: int
    drowned: bool  # in this scene, and not rescued since
    rescued: frozenset[int]
    was_brought_round: bool  # having begun it drowned
    is_playing: bool  # there may be more for them to roll or pay


@record()
class SceneResult(Caching):
    scene: Scene
    tries: tuple[Try, ...]
    dice: tuple[int, ...]  # every total, in the order in which they were rolled
    standings: tuple[Standing, ...]  # after the tries that are over
    places: Places  # those of the cast whom it tells of
    step: int | None  # the one that is being played
    seed: int | None = None
    verdict: "ChaseResult | None" = None

    @property
    def waiting(self) -> list[Waiting]:
        """The next to be rolled comes first."""
        return [
            Waiting(roll, each.places, each.result, self.scene.roller_of(roll, each.places))
            for each in self.tries
            if (roll := each.result.waiting)
        ]

    @property
    def begun(self) -> list[Try]:
        """The tries whose turn has come."""
        idle = Outcome.STOPPED, Outcome.UNNEEDED
        return [
            each
            for each in self.tries
            if each.result.outcome not in idle or each.result.waiting or each.result.dice
        ]

    @property
    def outcome(self) -> Outcome:
        """A written scene's: whether all have succeeded."""
        outcomes = {each.outcome for each in self.characters.values()}
        if Outcome.STOPPED in outcomes:
            return Outcome.STOPPED
        return Outcome.SUCCESS if outcomes == {Outcome.SUCCESS} else Outcome.FAILURE

    @property
    def time_taken(self) -> Exact | None:
        """By the slowest who is still in. Only a scene with a deadline keeps time."""
        *cast, party = self.standings
        clocks = [now.clock for now in cast if not now.out]
        return party.clock + max(clocks) if clocks else None

    @property
    def done_for_all(self) -> list[Try]:
        """The tries that have spared the others theirs."""
        through = Outcome.SUCCESS, Outcome.SETBACK
        return [each for each in self.tries if each.turn.behalf == PARTY and each.result.outcome in through]

    def result_of(self, same: Try) -> Result | None:
        """How a try of this scene stands here, if it has begun."""
        return self._by_turn.get(same.turn.key)

    @cached_property
    def _by_turn(self) -> dict[Hashable, Result]:
        return {each.turn.key: each.result for each in self.tries}

    def latest_try(self, place: int) -> Try:
        """Of those that a move with this `place` can have been for."""
        return next(each for each in reversed(self.tries) if place in each.places)

    @cached_property
    def characters(self) -> dict[int, CharacterResult]:
        """By their place. Every member of a team pays what its try costs."""
        own: dict[int, list[Try]] = {place: [] for place in self.places}
        for each in self.tries:
            for place in own.keys() & each.places:
                own[place].append(each)
        return {place: self._character(place, tries) for place, tries in own.items()}

    def _character(self, place: int, tries: list[Try]) -> CharacterResult:
        scene, now = self.scene, self.standings[place]
        who, was_drowned = scene.cast[place], scene.at_the_start[place].drowned
        if now.burden:
            who = who.but(load=now.burden[0], encumbrance=now.burden[1])
        outcome, drowned = (
            scene.outcome(place, now, self.standings[PARTY].clock),
            now.drowned and not was_drowned,
        )
        is_playing = self.step is not None and not now.out
        if is_playing:
            outcome = Outcome.STOPPED
        if not scene.is_written and tries and not isinstance(tries[0].turn, Landing):
            result = tries[0].result
            is_open = not self.verdict or self.verdict.outcome is ChaseOutcome.STOPPED
            outcome, is_playing = result.outcome, is_open and result.laps[-1].outcome is Outcome.STOPPED
            drowned = outcome is Outcome.DROWNED
        return CharacterResult(
            who,
            outcome,
            sum(each.result.fatigue for each in tries),
            sum(each.result.damage for each in tries),
            drowned,
            frozenset().union(*(each.rescued for each in tries)),
            was_drowned and not now.drowned,
            is_playing,
        )

    def since(self, earlier: "SceneResult") -> Self:
        """The part that came after a pause, at which it stood as `earlier`."""
        tries = (
            replace(each, result=each.result.since(before)) if (before := earlier.result_of(each)) else each
            for each in self.tries
        )
        return replace(
            self,
            tries=tuple(tries),
            dice=self.dice[len(earlier.dice) :],
            verdict=self.verdict and earlier.verdict and self.verdict.since(earlier.verdict),
        )
