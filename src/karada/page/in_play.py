"""The scenes that are waiting for a roll, as one visitor sees them."""

from typing import NamedTuple

from karada.app import live, resuming
from karada.app.sight import Sight
from karada.app.telling import title_of
from karada.campaign.go import Go
from karada.page import scene_view
from karada.page.asking import Prompt, is_asked, prompt_for
from karada.page.exchange import Visit
from karada.page.play_links import scene_link
from karada.words.phrase import Text, say


class Listed(NamedTuple):
    address: str
    title: Text
    waiting_for: list[str]
    mine: bool  # it waits for this player's roll
    stopped: bool
    secret: bool


def _waiting(visit: Visit) -> tuple[list[Go], Sight]:
    if visit.campaign is None:
        return [], Sight(visit.seat, ())
    with visit.setting.opened():
        sight = live.sight_of(visit.setting)
        return sorted(resuming.waiting(sight, visit.setting), key=lambda go: go.id), sight


def _is_mine(go: Go, sight: Sight) -> bool:
    return not (sight.seat.is_gm or go.stopped) and is_asked(go, sight)


def scenes(visit: Visit) -> list[Listed]:
    """Newest first."""
    waiting, sight = _waiting(visit)
    scenes: dict[str, list[Go]] = {}
    for go in waiting:
        scenes.setdefault(scene_link(go), []).append(go)
    return [
        Listed(
            address,
            title_of(goes[0], sight, named=False),
            [say(scene_view.waits_for(go, sight), visit.lang) for go in goes],
            any(_is_mine(go, sight) for go in goes),
            all(go.stopped for go in goes),
            goes[0].secret,
        )
        for address, goes in reversed(scenes.items())
    ]


def prompts(visit: Visit) -> list[Prompt]:
    """The rolls that wait for this player."""
    if visit.seat.is_gm:
        return []
    waiting, sight = _waiting(visit)
    return [prompt_for(go, sight) for go in reversed(waiting) if _is_mine(go, sight)]
