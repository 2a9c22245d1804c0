"""Luck, which a player spends after a failure, even one that has ended their try or the scene."""

from collections.abc import Iterator, Sequence

from karada.app.access.visibility import Visibility
from karada.campaign.store import Campaign
from karada.engine.sources import Given, Seeded
from karada.records import replace
from karada.scenes.play import Play
from karada.words.errors import KaradaError

THROWS = 2


def is_offered(play: Play, visibility: Visibility, place: int) -> bool:
    """Not after rolling at once, nor once someone else has brought them round."""
    if play.playthrough.seed is not None or not visibility.acts_for(play, (place,)):
        return False
    if play.id:
        kept = play.cast[place]
        now = visibility.sheets.get(kept.member)
        if now and bool(now.status) != kept.billed.drowned:
            return False
    return play.playthrough.luck_offered(place)


def offered(campaign: Campaign, visibility: Visibility) -> Iterator[tuple[Play, int]]:
    """Each with its place. The offer lapses when that member begins something else."""
    for key, who in visibility.sheets.items():
        for number in campaign.plays.latest(1, key) if who.traits.get("luck") else ():
            if (play := campaign.plays.get(number)) and visibility.sees(play):
                place = [each.member for each in play.cast].index(key)
                if is_offered(play, visibility, place):
                    yield play.at(place), place


def spend(play: Play, place: int, totals: Sequence[int | None] | None, seed: int | None = None) -> Play:
    """With the player's own two totals, or else with thrown ones."""
    if totals is not None and (len(totals) != THROWS or None in totals):
        raise KaradaError("luck.two_totals").about("dice")
    failed = next(move for move in reversed(play.choices) if move.place == place)
    roll = play.try_of(failed).result.throws[-1].roll
    assert roll
    source = Seeded(seed) if totals is None else Given(totals)
    throws = [source.throw(roll) for _ in range(THROWS)]
    return replace(play.at(place), playthrough=play.playthrough.with_luck(place, throws))
