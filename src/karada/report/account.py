"""What there is to tell about a rolled scene: how it went, and how things stand after it."""

from collections.abc import Iterable, Mapping, Sequence

from karada.books.scope import Scope
from karada.characters.character import Character
from karada.scenes.moves import Move
from karada.scenes.result import SceneResult
from karada.scenes.scene import PASSENGER
from karada.tuples import NamedTuple


class Secrets(NamedTuple):
    """Whose numbers are the game master's alone."""

    places: frozenset[int] = frozenset()  # in the cast
    others: bool = False  # an opponent, a victim, a helper or a passenger

    def __bool__(self) -> bool:
        return self.others or bool(self.places)

    def hide_the_target_of(self, place: int) -> bool:
        """A target may be worked out from an opponent's or a victim's score."""
        return self.others or place in self.places


class Account(NamedTuple):
    whole: SceneResult
    # By place, each as the scene has left them. They may have been renamed, hurt or rested during a pause.
    standings: Mapping[int, Scope]
    secrets: Secrets = Secrets()  # from whoever it is for
    at_pause: SceneResult | None = None  # how it stood when it was taken up again
    changes: Sequence[Move] = ()  # all of its moves but the totals
    resume: Mapping[int, str] = {}  # by the place of each roll that waits, the command that goes on
    new_statuses: Sequence[Character] = ()

    @property
    def latest(self) -> SceneResult:
        """Since it was taken up again, or else all of it."""
        return self.whole.since(self.at_pause) if self.at_pause else self.whole

    @property
    def names(self) -> list[str]:
        """For each try."""
        return [self.name(each.places) for each in self.whole.tries]

    @property
    def passengers(self) -> list[int]:
        """Those of a plain question, as far as it tells of them."""
        scene = self.whole.scene
        return [each for each in scene.named_in(scene.first_way.subject, PASSENGER) if each in self.standings]

    def name(self, places: Iterable[int]) -> str:
        cast = self.whole.scene.cast
        each = (self.standings[place].who if place in self.standings else cast[place] for place in places)
        return "+".join(filter(None, (who.name for who in each)))

    def members(self, places: Iterable[int]) -> list[Scope]:
        return [self.standings[place] for place in places]
