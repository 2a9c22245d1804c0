"""The odds at a waiting roll. Every phone asks again after each change, so they are remembered."""

from functools import lru_cache

from karada.engine.budget import LIMIT, Budget, TooMuchWork
from karada.engine.survey import Solver
from karada.records import field, record
from karada.report.text import odds
from karada.report.text.blocks import Block, Line
from karada.scenes.moves import Change, Move
from karada.scenes.odds import scene_odds
from karada.scenes.play import Play
from karada.scenes.playthrough import Playthrough
from karada.scenes.scene import Scene
from karada.words.phrase import Phrase, Text

_UNASKED_WORK = LIMIT / 40  # nobody should wait between two rolls for odds that they did not ask for


@record()
class _PausedPart:
    """It stays the same while the scene's other parts move."""

    scene: Scene
    moves: tuple[Move, ...]
    place: int
    playthrough: Playthrough = field(compare=False)

    @classmethod
    def of(cls, play: Play) -> "_PausedPart":
        place = play.waiting.place
        return cls(play.scene, tuple(play.at(place).moves), place, play.playthrough)


@lru_cache(maxsize=128)
def _chances(part: _PausedPart, limit: float, change: Change | None = None) -> Text | None:
    try:
        return odds.chances(scene_odds(part.playthrough, Solver(Budget(limit=limit)), part.place, change))
    except TooMuchWork:
        return None


def chances_if_quick(play: Play) -> Text | None:
    """Everyone's odds at once have a budget of their own, which may take seconds."""
    if play.scene.is_written or play.scene.has_passengers:
        return None
    return _chances(_PausedPart.of(play), _UNASKED_WORK)


def weighed(play: Play, change: Change) -> list[Block]:
    """The odds with a change, and without it."""
    without = chances_if_quick(play) or _chances(_PausedPart.of(play), LIMIT)
    with_it = without and _chances(_PausedPart.of(play), LIMIT, change)
    if not (with_it and without):
        return [Line(Phrase("play.too_long_to_weigh"), "quiet")]
    return [odds.comparison(change, with_it, without)]
