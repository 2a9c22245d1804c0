"""What can be done at a waiting roll. Each move refuses a seat that may not make it."""

from dataclasses import replace

from karada.app.sight import Sight
from karada.campaign.go import Go
from karada.engine.sources import Seeded
from karada.scenes.going import Change
from karada.words.errors import KaradaError


def give(go: Go, sight: Sight, total: int) -> Go:
    sight.require_turn(go)
    dice = go.waiting[1].dice
    if not dice <= total <= 6 * dice:  # in words that leave out the target, which may be a secret
        raise KaradaError("scene.out_of_range", total=total, dice=dice, most=6 * dice).about("total")
    return replace(go, stopped=False).then(total)


def throw(go: Go, sight: Sight) -> Go:
    sight.require_turn(go)
    return replace(go, stopped=False).then(*Seeded().throw(go.waiting[1]))


def roll_the_rest(go: Go, sight: Sight) -> Go:
    """As far as someone else's roll."""
    sight.require_turn(go)
    return replace(go, stopped=False).rolled_on(Seeded(), sight.own_rolls(go))[0]


def change(go: Go, sight: Sight, wanted: Change, keep_load: bool = False) -> Go:
    sight.require_change(go, wanted)
    if wanted == Change():
        raise KaradaError("scene.no_change").about("load")
    return replace(go, stopped=False, keep_load=keep_load and bool(wanted.burden)).then(wanted)


def take_back(go: Go, sight: Sight) -> Go:
    sight.require_take_back(go)
    return replace(go.back(), stopped=False)


def stop(go: Go, sight: Sight) -> Go:
    sight.require_turn(go)
    return replace(go, stopped=True)


def go_on(go: Go, sight: Sight) -> Go:
    sight.require_turn(go)
    return replace(go, stopped=False)
