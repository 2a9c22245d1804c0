"""Gathers the names that `karada` offers."""

from karada.library import (
    chase_odds,
    greatest,
    odds,
    party_odds,
    read_characters,
    roll,
    roll_chase,
    roll_party,
    vary_load,
)
from karada.rules.character import Character
from karada.rules.feats.climbing import Climb
from karada.rules.feats.falling import Fall
from karada.rules.feats.hauling import Haul
from karada.rules.feats.jumping import Jump
from karada.rules.feats.lifting import Lift
from karada.rules.feats.running import Run
from karada.rules.feats.swimming import Swim
from karada.rules.feats.throwing import Throw
from karada.rules.house import HouseRules
from karada.scenes.chase import Chase
from karada.scenes.rolled import Result
from karada.scenes.route import Leg, Rest, Route
from karada.scenes.solved import Odds
from karada.scenes.team import Team
from karada.words.errors import KaradaError

__all__ = [
    "Character",
    "Chase",
    "Climb",
    "Fall",
    "Haul",
    "HouseRules",
    "Jump",
    "KaradaError",
    "Leg",
    "Lift",
    "Odds",
    "Rest",
    "Result",
    "Route",
    "Run",
    "Swim",
    "Team",
    "Throw",
    "chase_odds",
    "greatest",
    "odds",
    "party_odds",
    "read_characters",
    "roll",
    "roll_chase",
    "roll_party",
    "vary_load",
]
