"""One chance for some players to try one way: who takes part, what they try, and what comes of it.

The scheduler, the exact solver and the sampler all play these, so each rule of a scene is written once.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from karada.characters.team import Team
from karada.engine.outcomes import Outcome
from karada.feats import Activity, Fall, Hit, Rescue, Route
from karada.feats.kinds import THEM, Other, others_in, with_members
from karada.inputs.declare import Input, given_inputs
from karada.scenes.attempt import Attempt, Subject, legs_of
from karada.scenes.scene import HELPING, PASSENGER, Places, Scene
from karada.scenes.standing import PARTY, Effect, Standing, TryEnd, time_of

Seen = Mapping[int, Standing | None]  # all that a turn reads of each place. None takes no part
_THROUGH = (Outcome.SUCCESS, Outcome.SETBACK, Outcome.RESCUED, Outcome.UNNEEDED)
_THERE = Standing()


class Turn:
    """The `players` try for themselves, or else on `behalf` of one place or of the party."""

    def __init__(
        self,
        scene: Scene,
        steps: Sequence[int],
        way: int,
        subject: Subject,
        players: Places,
        behalf: int | None = None,
        after: Outcome | None = None,
        is_first_try: bool = False,
    ) -> None:
        """It has one of the `steps` for each leg, since a way may run through several."""
        self.scene, self.steps, self.way, self.subject = scene, steps, way, subject
        self.behalf, self._after, self._is_first_try = behalf, after, is_first_try
        self._feats = [leg.activity for leg in legs_of(subject)]
        self._names_others = any(map(others_in, self._feats))
        self.passengers, self.helpers, self._victims = (
            scene.named_in(subject, *inputs) if self._names_others else ()
            for inputs in ([PASSENGER], HELPING, ["victim"])
        )
        self.players = tuple(each for each in players if each not in (*self.passengers, behalf))
        around = (*(() if behalf is None else (behalf,)), *self.passengers, *self._victims)
        # Those whom it can change. A helper is only read, as they stood when the step began.
        self.people = tuple(dict.fromkeys((*self.players, *around)))
        self.places = tuple(dict.fromkeys((*self.people, *self.helpers)))
        self._shares_a_clock = behalf != PARTY and len(self.people) > 1

    @property
    def key(self) -> Hashable:
        """Tells it from the scene's other turns."""
        return self.steps[0], self.way, self.players, self.behalf

    @property
    def is_a_mishap(self) -> bool:
        """Whether it is a fallback that befalls someone, and no second attempt: a fall, a hit or a rescue."""
        return bool(self.way) and isinstance(legs_of(self.subject)[0].activity, Fall | Hit | Rescue)

    def sees(self, place: int, now: Standing, regardless: bool = False) -> Standing | None:
        """As little as it can, so that the solver tells few cases apart. `regardless` has everyone play."""
        if place == PARTY:
            return _THERE if now.pending or regardless else None
        as_helper = now.as_helper if place in self.helpers else None
        if place not in self.people or not (regardless or self._takes_part(place, now)):
            # A member of a team who does not play may still lend it a hand.
            is_only_helping = as_helper and (place in self.players or place not in self.people)
            return Standing(out=Outcome.STOPPED, as_helper=as_helper) if is_only_helping else None
        clock, pending = now.clock if self._shares_a_clock else 0, now.pending and Outcome.STOPPED
        if place in self.players:
            return Standing(*now[:5], clock=clock)
        rough = Standing(*now[:3], pending=pending, clock=clock, as_helper=as_helper)
        return rough.roughly(self.scene.bodies[place])

    def _takes_part(self, place: int, now: Standing) -> bool:
        is_due = bool(now.pending) and self._after in (None, now.pending)
        if place == self.behalf:
            return is_due and (not now.drowned or isinstance(self._feats[0], Rescue))
        if place not in self.players:
            return not now.out
        if self._is_first_try:
            return is_due
        return now.is_able(self.scene.bodies[place]) and (is_due if self.behalf is None else not now.pending)

    def seen(self, standings: Sequence[Standing], regardless: bool = False) -> Seen:
        return {place: self.sees(place, standings[place], regardless) for place in self.places}

    def playing(self, seen: Seen) -> Places:
        if self.behalf is not None and not seen[self.behalf]:
            return ()
        return tuple([place for place in self.players if (now := seen[place]) and not now.out])

    def attempt(self, seen: Seen, timed: bool = True) -> Attempt:
        """For those who are `playing`."""
        scene, playing = self.scene, self.playing(seen)
        if scene.pursuit:
            return scene.pursuit.attempts[playing[0]]
        members = [scene.character(place, seen[place] or _THERE) for place in playing]
        return Attempt(
            self._bound(seen, playing),
            Team(members) if members[1:] else members[0],
            scene.terms,
            luck_used=0 if members[1:] else (seen[playing[0]] or _THERE).luck_used,
            scene_deadline=scene.within if timed else None,
        )

    def _bound(self, seen: Seen, playing: Places) -> Subject:
        """With its helpers and passengers as they stand, less those who are left out."""
        if not self._names_others:
            return self.subject
        scene = self.scene

        def find(field: Input[Any], other: Other) -> list[Other]:
            if field.name not in (*HELPING, PASSENGER) and other != THEM:
                return [other]
            place = self.behalf if other == THEM else scene.place_of(other.name)
            assert place is not None
            now = seen[place]
            if field.name in HELPING:
                now = now.as_helper if now and place not in playing else None
            if not now:
                return []
            who = scene.character(place, now)
            return [Other(who.name, scene.terms.strength(who), other.member, who)]

        def bound(feat: Activity) -> Activity:
            return feat.but(**with_members(given_inputs(feat), find)) if others_in(feat) else feat

        if not isinstance(self.subject, Route):
            return bound(self.subject)
        return self.subject.with_legs(leg._replace(activity=bound(leg.activity)) for leg in self.subject.legs)

    def effects(self, seen: Seen, end: TryEnd) -> dict[int, Effect]:
        """By place. Those in it start when the last of them is ready."""
        is_through = end.outcome in _THROUGH or not getattr(self.subject, "can_succeed", True)
        inside = {place: now for place in self.people if (now := seen[place]) and not now.out}
        over_at = max(now.clock for now in inside.values()) + end.seconds
        effects = {}
        for place, now in inside.items():
            if place in self.players:
                effect = self._on_a_player(now, end, is_through)
            elif place == self.behalf:
                is_out_of_water = is_through and isinstance(self._feats[0], Rescue)
                effect = Effect(drowned=False if is_out_of_water else None, is_through=is_through)
            elif place in self.passengers:
                effect = self._on_a_passenger(place, now, end, is_through)
            else:
                effect = Effect(drowned=False if is_through else None)
            if place != PARTY:
                name = self.scene.cast[place].name
                falls = tuple(fall for who, fall in end.falls if who == name and place not in self.players)
                leads = effect.is_through or (is_through and self.behalf == PARTY)
                has_led = leads and self.scene.is_followed_by_others(self.steps[-1])
                effect = effect._replace(falls=falls or None, has_led=has_led)
            if self.behalf != PARTY or place == PARTY:  # a step for all has the party's clock alone
                effect = effect._replace(seconds=time_of(over_at - now.clock))
            effects[place] = effect
        return effects

    def _on_a_player(self, now: Standing, end: TryEnd, is_through: bool) -> Effect:
        is_their_own, outcome = self.behalf is None, Outcome.DROWNED if now.drowned else end.outcome
        return Effect(
            end.fatigue,
            end.damage,
            luck_used=end.luck_used,
            burden=None if end.load is None else (end.load, None),
            drowned=end.outcome is Outcome.DROWNED or None,
            is_through=is_through and is_their_own,
            failure=None if is_through else outcome,
            is_their_own=is_their_own,
            step=0 if is_through else self.steps[end.leg],
            way=0 if is_through else self.way,
        )

    def _on_a_passenger(self, place: int, now: Standing, end: TryEnd, is_through: bool) -> Effect:
        ridden = [n for n, feat in enumerate(self._feats) if place in self.scene.named_in(feat, PASSENGER)]
        if is_through or end.leg > ridden[-1]:
            return Effect(is_through=bool(now.pending))
        if end.leg not in ridden:  # their carrier never came for them
            return Effect()
        was_dropped = self._feats[end.leg].name == "hoist" and any(
            who == self.scene.cast[place].name for who, _ in end.falls
        )
        outcome = Outcome.FELL if was_dropped else end.outcome
        if outcome is Outcome.DROWNED or now.pending:
            drowned = outcome is Outcome.DROWNED or None
            return Effect(
                drowned=drowned,
                failure=outcome,
                is_their_own=bool(now.pending),
                step=self.steps[end.leg],
                way=self.way,
            )
        return Effect()


class Landing(Turn):
    """A passenger takes the falls of the try before, with their own dice."""

    def __init__(self, carried: Turn, place: int) -> None:
        self.scene, self.steps, self.way, self.subject = (
            carried.scene,
            carried.steps,
            carried.way,
            carried.subject,
        )
        self.players = self.people = self.places = (place,)
        self.behalf, self.passengers, self.helpers = None, (), ()
        self._carried = carried

    @property
    def is_a_mishap(self) -> bool:
        return False

    @property
    def key(self) -> Hashable:
        return self._carried.key, self.players

    def sees(self, place: int, now: Standing, regardless: bool = False) -> Standing | None:
        return Standing(*now[:5], falls=now.falls) if now.falls else None

    def attempt(self, seen: Seen, timed: bool = True) -> Attempt:
        ((place, now),) = seen.items()
        assert now
        who = self.scene.character(place, now)
        return Attempt(Route(now.falls), who, self.scene.terms, luck_used=now.luck_used, as_passenger=True)

    def effects(self, seen: Seen, end: TryEnd) -> dict[int, Effect]:
        return {self.players[0]: Effect(damage=end.damage, luck_used=end.luck_used, falls=())}
