"""A feat or route played out."""

from fractions import Fraction
from functools import cached_property

from karada.engine.dice import Roll
from karada.engine.roller import Roller, Thrown
from karada.engine.schedule import SUCCESS
from karada.engine.sources import Source
from karada.rules.character import body_of
from karada.scenes.attempt import Attempt
from karada.words.numbers import Exact


class Result:
    """What happened. `fatigue` and `damage` are what this feat or route cost."""

    def __init__(self, attempt: Attempt, rollers: list[Roller]) -> None:
        self._attempt = attempt
        self._rollers = rollers  # one for each leg that was begun
        self.character = attempt.who
        last = rollers[-1]
        assert last.outcome
        self.outcome: str = last.outcome
        self.fatigue: int = last.fatigue - attempt.who.fatigue
        self.damage: int = last.damage - attempt.who.damage
        self.damage_dealt: int = last.dealt
        self.seed: int | None = last.source.seed

    @cached_property
    def rolls(self) -> list[Roll]:
        rolls = []
        for roller in self._rollers:
            rolls += roller.rolls
        return rolls

    @property
    def dice(self) -> list[int]:
        """Every total used, in order. Given back as `dice`, they replay the feat."""
        return [total for roller in self._rollers for total in roller.totals]

    @property
    def distance_m(self) -> Fraction:
        return Fraction(sum(roller.place.metres for roller in self._rollers))

    @property
    def time_s(self) -> Fraction | None:
        """None if a ladder with no speed was climbed."""
        times = [seconds for roller in self._rollers if (seconds := roller.place.seconds) is not None]
        return Fraction(sum(times)) if len(times) == len(self._rollers) else None

    @property
    def figures(self) -> dict[str, Exact | str | None]:
        """The feat's own figures, such as `free_m`. For a route, those of the last leg begun."""
        return self._attempt.plans[len(self._rollers) - 1].figures

    @cached_property
    def _throws(self) -> list[Thrown]:
        return [event for roller in self._rollers for event in roller.log() if isinstance(event, Thrown)]

    def __repr__(self) -> str:
        return f"<Result {self.outcome}: fatigue {self.fatigue}, damage {self.damage}>"


def play(attempt: Attempt, source: Source) -> Result:
    body = body_of(attempt.who)
    rollers = []
    for plan in attempt.plans:
        roller = Roller(plan.schedule, body, source, attempt.who.name)
        roller.play()
        rollers.append(roller)
        if roller.outcome != SUCCESS:
            break
        body = roller.body
    return Result(attempt, rollers)
