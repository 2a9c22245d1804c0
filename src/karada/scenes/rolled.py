"""A feat or route that has been played out, or as far as a pause."""

from fractions import Fraction

from karada.characters.character import Character
from karada.engine.dice import Dice, Roll, SuccessRoll
from karada.engine.events import Event, Lap
from karada.engine.outcomes import Outcome
from karada.feats import Swim
from karada.lazy import cached_property
from karada.records import record, replace
from karada.scenes.attempt import Attempt, Caching
from karada.words.numbers import Exact


@record()
class Result(Caching):
    """What happened. `fatigue` and `damage` are what this feat or route cost."""

    attempt: Attempt  # with any changes that were made at a pause
    outcome: Outcome
    laps: tuple[Lap, ...]  # one for each leg that was begun
    seed: int | None = None
    waiting: Dice | None = None  # the roll that it stopped before
    # What was lost elsewhere during its pauses, or regained where negative. It is no part of the cost.
    fatigue_meanwhile: int = 0
    damage_meanwhile: int = 0
    behind: Exact | None = None  # in a chase, how far behind the quarry's start it began

    @property
    def character(self) -> Character:
        return self.attempt.who

    @property
    def fatigue(self) -> int:
        return sum([lap.fatigue for lap in self.laps])

    @property
    def damage(self) -> int:
        return sum([lap.damage for lap in self.laps])

    @property
    def damage_dealt(self) -> int:
        return self.laps[-1].dealt

    @property
    def is_swimming(self) -> bool:
        """Whether it stands unfinished in a swim."""
        return self.laps[-1].outcome is Outcome.STOPPED and isinstance(
            self.attempt.legs[len(self.laps) - 1].activity, Swim
        )

    @property
    def throws(self) -> list[Event]:
        return [event for lap in self.laps for event in lap.events if event.roll]

    @cached_property
    def rolls(self) -> list[Roll]:
        return [
            roll.rolls[total]
            for lap in self.laps
            for _, _, _, roll, total, _, _, _, _ in lap.events
            if isinstance(roll, SuccessRoll)
        ]

    @property
    def dice(self) -> list[int]:
        """Every total used, in order. Given back as `dice`, they replay the feat."""
        return [event.total for event in self.throws]

    @property
    def distance_m(self) -> Fraction:
        return Fraction(sum(lap.metres for lap in self.laps))

    @property
    def time_s(self) -> Fraction | None:
        """None if a ladder with no speed was climbed."""
        if all(course.has_a_time for course in self.attempt.courses[: len(self.laps)]):
            return Fraction(sum(lap.seconds for lap in self.laps))
        return None

    @property
    def figures(self) -> dict[str, Exact | str | None]:
        """The feat's own figures, such as `free_m`. For a route, those of the last leg begun."""
        return dict(self.attempt.plans[len(self.laps) - 1].figures)

    def since(self, earlier: "Result") -> "Result":
        """The part that came after a pause, at which it stood as `earlier`."""
        shortened = tuple(
            lap._replace(
                events=lap.events[len(was.events) :],
                metres=lap.metres - was.metres,
                seconds=lap.seconds - was.seconds,
                fatigue=lap.fatigue - was.fatigue,
                damage=lap.damage - was.damage,
                waited=lap.waited - was.waited,
            )
            for lap, was in zip(self.laps, earlier.laps, strict=False)
        )
        return replace(self, laps=shortened + self.laps[len(shortened) :])

    def __repr__(self) -> str:
        return f"<Result {self.outcome}: fatigue {self.fatigue}, damage {self.damage}>"
