"""Several characters lifting or hauling as one."""

from collections.abc import Iterable
from fractions import Fraction

from karada.characters.character import Character
from karada.words.errors import KaradaError


class Team(Character):
    """Stands in for a character in a lift or a haul. Every member pays what the result costs.

    A book works from its `members`. Its other values are those that the page's rules give it.
    """

    _members: tuple[Character, ...]

    def __init__(self, members: Iterable[Character]) -> None:
        members = tuple(members)
        if not members:
            raise KaradaError("party.nobody")
        levels = [member.encumbrance for member in members if member.encumbrance is not None]
        # Set directly, since the sums may pass the limits that one character's inputs have.
        vars(self).update(
            vars(Character()),
            _members=members,
            name="+".join(member.name for member in members if member.name),
            st=sum(member.st for member in members),
            load=sum((member.load or 0 for member in members), Fraction(0)),
            encumbrance=max(levels, default=None),
            move=min(member.unloaded_move for member in members),
            fp=min(member.max_fp - member.fatigue for member in members),
            hp=min(member.max_hp - member.damage for member in members),
        )

    @property
    def members(self) -> tuple[Character, ...]:
        return self._members

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Team) and self.members == other.members

    def __hash__(self) -> int:
        return hash(self.members)
