"""What one role sees of a play, and may do in it."""

from collections.abc import Iterable

from karada.app.role import Forbidden, Role
from karada.campaign.records import Member
from karada.engine.dice import Dice, SuccessRoll
from karada.report.account import Secrets
from karada.scenes.moves import Change
from karada.scenes.play import Play
from karada.scenes.result import Try
from karada.scenes.scene import Places
from karada.scenes.scheduler import MayThrow
from karada.scenes.standing import PARTY

PLAYERS = Role(is_gm=False)


def _roller(play: Play, places: Places, roll: Dice | None) -> Places:
    return (play.scene.roller_of(roll, places),) if roll else places


class Visibility:
    def __init__(self, role: Role, party: Iterable[Member] = ()) -> None:
        """`party` is everyone, whether or not this role sees them."""
        self.role = role
        self.members = {member.id: member for member in party}
        self.sheets = {key: member.who for key, member in self.members.items()}

    def _is_free(self, play: Play) -> bool:
        """A play that is no campaign's has no secrets and no owners."""
        return self.role.is_gm or not play.cast

    def _is_npc(self, key: int, play: Play) -> bool:
        if not key:  # a runner who was typed as numbers is a secret only if the game master typed them
            return not play.by_player
        return self.members[key].npc if key in self.members else key in play.npcs

    def _npcs_at(self, play: Play, places: Iterable[int]) -> list[bool]:
        return [self._is_npc(key, play) for key in play.members_at(places)]

    def seen(self, play: Play) -> Play:
        """Without NPCs, unless they share a try, a verdict or a written scene with a player's character."""
        if self._is_free(play):
            return play
        result = play.result
        is_one = result.verdict or play.scene.is_written
        groups = [play.places] if is_one else [self._involved(each) for each in result.tries]
        groups += [(place,) for place in play.places]
        seen = {place for group in groups if not all(self._npcs_at(play, group)) for place in group}
        return play.only(() if play.secret else seen.intersection(play.places))

    @staticmethod
    def _involved(one: Try) -> Places:
        """Its players, helpers and passengers, and whoever it is played for."""
        return tuple(place for place in one.turn.places if place != PARTY)

    def sees(self, play: Play) -> bool:
        return self._is_free(play) or bool(self.seen(play).places)

    def sees_the_seed(self, play: Play) -> bool:
        """It would give away everyone's dice."""
        return self._is_free(play) or not any(self._npcs_at(play, play.playthrough.everyone))

    def secrets(self, play: Play) -> Secrets:
        if self._is_free(play):
            return Secrets()
        tries = [each for each in play.result.tries if any(self._npcs_at(play, self._involved(each)))]
        hidden = {place for each in tries if any(self._npcs_at(play, each.places)) for place in each.places}
        hidden |= {place for place in play.places if all(self._npcs_at(play, [place]))}
        others = any(self._is_npc(key, play) for key in play.scene.others)
        return Secrets(frozenset(hidden), others or any(hidden.isdisjoint(each.places) for each in tries))

    def sees_odds(self, play: Play) -> bool:
        """An NPC's score can be worked back from any chance that rests on it."""
        return self.sees(play) and not self.secrets(play.at(play.waiting.place))

    def _plays(self, keys: Iterable[int]) -> bool:
        return any(key in self.members and self.role.may_act_for([self.members[key]]) for key in keys)

    def is_in(self, play: Play) -> bool:
        return self._is_free(play) or self._plays(play.members_at(play.places))

    def acts_for(self, play: Play, places: Places) -> bool:
        """For any of these. Runners who were typed as numbers are played by whoever is in the scene."""
        if self._is_free(play):
            return True
        keys = play.members_at(places)
        return not all(self._npcs_at(play, places)) and (self._plays(keys) if any(keys) else self.is_in(play))

    def may_throw(self, play: Play, places: Places, roll: Dice | None) -> bool:
        """A roll in the try of these `places` is its roller's alone, who may be a helper."""
        return not self.is_the_gms(play, places, roll) and self.acts_for(play, _roller(play, places, roll))

    def is_the_gms(self, play: Play, places: Places, roll: Dice | None) -> bool:
        """Whether this roll is an NPC's, and this role is not told of it."""
        if self._is_free(play):
            return False
        is_opposed = isinstance(roll, SuccessRoll) and roll.purpose.key == "roll.opposed"
        is_npcs = all(self._npcs_at(play, _roller(play, places, roll)))
        return is_npcs or (is_opposed and self.secrets(play).others)

    def own_rolls(self, play: Play) -> MayThrow | None:
        """Which of the rolls to come this role may make at once. None stands for all."""
        if self._is_free(play):
            return None
        # Someone who has picked no character still plays only one at a time.
        own = self.role.member or play.cast[play.waiting.roller if play.id else 0].member

        def is_own(places: Places, roll: Dice) -> bool:
            is_another = own and play.cast[play.scene.roller_of(roll, places)].member not in (0, own)
            return not is_another and (not play.id or self.may_throw(play, places, roll))

        return is_own

    def has_turn(self, play: Play) -> bool:
        return bool(play.result.waiting) and self.may_throw(play, play.waiting.places, play.waiting.roll)

    def may_set_modifier(self, play: Play) -> bool:
        return self._is_free(play) or play.by_player

    def may_shed(self, play: Play, places: Places) -> bool:
        """A team's load is every member's, and a helper has no say in the player's."""
        return self._is_free(play) or (not places[1:] and self.acts_for(play, places))

    def may_set_load(self, play: Play, places: Places, in_water: bool = False) -> bool:
        """In the water it takes a roll to be rid of it."""
        return self._is_free(play) or (not in_water and self.may_shed(play, places))

    def may_take_back(self, play: Play) -> bool:
        """The total or change that a step back would take, whether or not this role sees whose that was."""
        whole = play.only(play.scene.part_of(play.places[0]))
        if not (last := whole.last_choice):
            return False
        one = whole.try_of(last)
        if isinstance(last, Change):
            may_roll = self.may_throw(play, one.places, one.result.waiting)
            return may_roll and self._may_make(play, one.places, last)
        return self.may_throw(play, one.places, one.result.throws[-1].roll)

    def may_abandon(self, whole: Play) -> bool:
        """`whole` has all of its parts, seen or not."""
        everyone = (*whole.members_at(whole.places), *whole.scene.others)
        keys = {key for key in everyone if key or not whole.by_player}
        return self.role.is_gm or not keys or (len(keys) == 1 and self._plays(keys))

    def _may_make(self, play: Play, places: Places, change: Change) -> bool:
        is_load_free = self.may_shed(play, places) or not (change.burden or change.shed_to is not None)
        return is_load_free and (change.modifier is None or self.may_set_modifier(play))

    def require_odds(self, play: Play) -> None:
        if not self.sees_odds(play):
            raise Forbidden("role.odds_gm_only")

    def require_turn(self, play: Play) -> None:
        if not self.may_throw(play, play.waiting.places, play.waiting.roll):
            raise Forbidden("scene.not_your_roll")

    def require_change(self, play: Play, change: Change) -> None:
        self.require_turn(play)
        if not self._may_make(play, play.waiting.places, change):
            raise Forbidden("role.gm_only")
        if change.burden and not self.may_set_load(
            play, play.waiting.places, play.waiting.result.is_swimming
        ):
            raise Forbidden("role.shed_in_water").about("load")

    def require_take_back(self, play: Play) -> None:
        if play.choices and not self.may_take_back(play):
            raise Forbidden("scene.not_yours_to_take_back")

    def require_abandon(self, whole: Play) -> None:
        if not self.may_abandon(whole):
            raise Forbidden("scene.not_yours_to_abandon")
