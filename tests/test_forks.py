"""A route's forks hold just the trails that the roller can leave, on made-up courses."""

from fractions import Fraction

import pytest
from support import tally
from test_engine import FRAIL, MADE_UP, paths_of, solved

from karada.engine.forks import FINISH
from karada.engine.trail import Trail


def endings(fork, kind, trail, weight):
    """Whoever stops for good has no time of stopping."""
    if fork is FINISH:
        yield (trail.moves, trail.seconds), weight
        return
    for way, becomes, factor in fork.rows[kind]:
        metres, seconds, onward = fork.ways[way]
        further = trail.moving(metres, fork.speed).waiting(seconds)
        if onward:
            yield from endings(onward, becomes, further, weight * factor)
        else:
            yield (further.moves, None), weight * factor


@pytest.mark.parametrize("name", MADE_UP)
def test_forks_lead_to_the_trails_of_every_path(name):
    first = solved(MADE_UP[name], FRAIL, trail=Trail()).forks()[0]
    found = tally(endings(first, 0, Trail(), Fraction(1, first.out_of)), lambda ending: ending)
    assert found == tally(
        paths_of(MADE_UP[name], FRAIL),
        lambda end: (end.trail.moves, end.trail.seconds if end.outcome == "success" else None),
    )
