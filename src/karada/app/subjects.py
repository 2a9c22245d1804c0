"""What can be asked about, and with which inputs. Every front end lays itself out from this."""

from typing import Any

from karada.inputs.declare import Input, inputs_of
from karada.rules.character import FIELDS
from karada.rules.feats import FEATS
from karada.scenes.options import Options

ROUTE, CHASE = "route", "chase"
SUBJECTS = (*FEATS, ROUTE, CHASE)
RUNNERS = ("quarry", "pursuer")
OVERRIDES = {name: field for name, field in FIELDS.items() if name != "name"}


def inputs_for(name: str) -> list[Input[Any]]:
    """A feat's or a chase's own inputs. A route has legs instead."""
    declared: type = FEATS.get(name, object)
    if name == CHASE:
        from karada.scenes.chase import Chase  # a plain feat should not wait for it to load

        declared = Chase
    return list(inputs_of(declared).values())


def options_for(name: str) -> dict[str, Input[Any]]:
    """The options that mean something for it."""
    feat = FEATS.get(name)
    applies = {
        "chance": feat and feat.size,
        "together": feat and feat.teamwork,
        "vary": feat.feels_load if feat else name == ROUTE,
    }
    return {option: field for option, field in inputs_of(Options).items() if applies.get(option, True)}
