"""The command for what is left of a feat that a player stopped."""

import os
from collections.abc import Iterable, Iterator, Sequence

from karada.engine.dice import Check
from karada.inputs.declare import given_inputs
from karada.inputs.kinds import Flag
from karada.rules.feat import Activity
from karada.scenes.rolled import Result
from karada.scenes.route import Leg, Route


def arguments(record: object, leaving_out: Sequence[str] = ()) -> Iterator[str]:
    for field, value in given_inputs(record):
        if field.name not in leaving_out:
            if not field.positional:
                yield field.flag
            if not isinstance(field.kind, Flag):
                yield field.kind.write(value)


def leg_words(activity: Activity, modifier: int | None) -> list[str]:
    return [activity.name, *arguments(activity), *(() if modifier is None else ("--modifier", str(modifier)))]


def legs_left(result: Result) -> list[Leg]:
    """Empty unless the player stopped before a success roll, with something still to do."""
    roller = result._rollers[-1]
    if not isinstance(roller.unthrown, Check):
        return []
    (activity, modifier), *later = result._attempt.legs[len(result._rollers) - 1 :]
    left = activity.left_after(roller.schedule.place(roller.at)) if roller.at or roller.logged else activity
    return [Leg(left, modifier), *later] if left else later


def command(result: Result, character_arguments: Iterable[str]) -> str | None:
    attempt, legs = result._attempt, [leg_words(*leg) for leg in legs_left(result)]
    if not legs:
        return None
    words = ["route", *map(" ".join, legs)] if isinstance(attempt.subject, Route) else legs[0]
    if attempt.terms.modifier:
        words += ["--modifier", str(attempt.terms.modifier)]
    for switch, value in given_inputs(attempt.terms.rules):
        words += ["--rule", f"{switch.name}={value}"]
    return _for_the_shell(["karada", *words, *character_arguments])


def _for_the_shell(words: list[str]) -> str:
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(words)
    from shlex import join

    return join(words)
