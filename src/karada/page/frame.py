"""What every screen shows around its own content."""

from collections.abc import Sequence
from typing import NamedTuple

from karada.campaign.records import Member
from karada.page.exchange import Visit
from karada.words.phrase import Text


class Frame(NamedTuple):
    me: Member | None = None  # whom this player has picked
    calls: Sequence[tuple[str, Text]] = ()  # the address and title of each scene that waits for their roll


def frame_for(visit: Visit) -> Frame:
    if not (visit.campaign and visit.seat.member):
        return Frame()
    return Frame(next((each for each in visit.setting.members() if each.id == visit.seat.member), None))
