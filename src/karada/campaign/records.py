"""What a campaign holds."""

from typing import NamedTuple

from karada.characters.character import Character
from karada.scenes.play import Play


class Member(NamedTuple):
    """`id` outlasts a rename. A character who is in no campaign has 0."""

    id: int
    who: Character
    npc: bool = False


class Share(NamedTuple):
    """What a member has really paid for a paused feat, which may be less than it cost."""

    member: int
    fatigue: int = 0
    damage: int = 0


class Pause(NamedTuple):
    """Each stop has a new `number`, so going on from it can happen only once."""

    number: int
    play: Play
    shares: tuple[Share, ...]  # one for each member of each actor, in order


class Entry(NamedTuple):
    id: int  # counts up from 1, with no gaps
    at: str  # ISO 8601, in the local time of the table
    kind: str
    text: dict[str, str]  # by language
    result: str | None  # JSON, left unparsed: a long log is read mostly for its text
