"""Who is under water or hanging on a rope, and the rescue or hoist that another member can start for them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from karada.app.access.visibility import Visibility
from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.play import live
from karada.books.page.rescuing import TRIES
from karada.campaign.store import Campaign
from karada.engine.dice import SuccessRoll
from karada.engine.events import Lap
from karada.engine.outcomes import Outcome
from karada.feats import Climb, Hoist, Rescue
from karada.feats.kinds import Other
from karada.scenes.attempt import legs_of
from karada.scenes.play import CastMember, Play
from karada.scenes.playthrough import Playthrough
from karada.scenes.result import Try
from karada.scenes.scene import Crowd, Scene
from karada.scenes.standing import PARTY
from karada.words.errors import KaradaError

_RECENT = 8  # plays; the table has moved on from any before them
_GOING_UNDER = ("roll.afloat", "roll.wade_in")


class Plight(NamedTuple):
    """With no `rope`, they are in the water."""

    play: Play
    place: int
    rope: Fraction | None = None  # how far there is still to go
    down: bool = False
    has_drowned: bool = False
    minutes_left: int = TRIES  # for a rescue, once they have drowned
    have_tried: tuple[int, ...] = ()  # the members whose rescue has failed
    aided_in: tuple[int, ...] = ()  # the later plays that were for them

    @property
    def member(self) -> int:
        return self.play.cast[self.place].member

    @property
    def remedy(self) -> str:
        return Hoist.name if self.rope else Rescue.name


def plights(campaign: Campaign, visibility: Visibility) -> list[Plight]:
    """One ends when its member is brought out or moves on to something else, or when the table rests."""
    found: dict[int, Plight | None] = {}
    for play in filter(None, map(campaign.plays.get, reversed(campaign.plays.latest(_RECENT)))):
        places = visibility.seen(play).places
        for key, plight in found.items() if places else ():
            found[key] = plight and _after(plight, play)
        for place in places:
            who = visibility.sheets.get(play.cast[place].member)
            if who and (plight := _left_by(play, place)):
                found[plight.member] = plight
    return [each for each in found.values() if each and _holds(each, campaign, visibility)]


def _holds(plight: Plight, campaign: Campaign, visibility: Visibility) -> bool:
    if plight.has_drowned:
        return bool(visibility.sheets[plight.member].status)
    is_playing = plight.play.result.characters[plight.place].is_playing
    return is_playing or not campaign.log.has_rest_since(plight.play.id)


def has_hope(plight: Plight, campaign: Campaign) -> bool:
    """There is time for a rescue, or one is still being rolled."""
    is_playing = plight.play.result.characters[plight.place].is_playing
    return bool(plight.minutes_left or is_playing or {*plight.aided_in} & {*campaign.plays.with_a_pause()})


def has_moved_on(play: Play, place: int, campaign: Campaign) -> bool:
    """Whether what this play left them to do next is a thing of the past."""
    latest = campaign.plays.latest(1, play.cast[place].member)
    return bool(play.cast[place].member and latest != [play.id]) or campaign.log.has_rest_since(play.id)


def _left_by(play: Play, place: int) -> Plight | None:
    whole, now = play.result, play.result.standings[place]
    moving = [n for n, one in enumerate(whole.tries) if _moves(one, place)]
    if whole.characters[place].drowned:
        own = [n for n in moving if not whole.tries[n].is_a_landing]
        rescues = whole.tries[own[-1] + 1 :] if own else whole.tries
        return _after_rescues(Plight(play, place, has_drowned=True), play, rescues)
    if not moving or place not in (last := whole.tries[moving[-1]]).places or last.is_a_landing:
        return None
    if play.scene.is_written and (now.step if now.out else whole.step) not in last.turn.steps:
        return None  # the party has gone on, and they with it
    return _plight_in(last, play, place)


def _moves(one: Try, place: int) -> bool:
    """It is their own try or fall, or it has brought them to safety."""
    return place in one.places or (place in (one.turn.behalf, *one.turn.passengers) and _is_through(one))


def _after(plight: Plight, later: Play) -> Plight | None:
    """A play that only tries to help them leaves them where they were, unless it moves them."""
    places = [place for place in later.places if later.cast[place].member == plight.member]
    is_aid = any(leg.activity.name == plight.remedy for leg in legs_of(later.scene.first_way.subject))
    if is_aid and (places or plight.member in later.scene.others):
        plight = plight._replace(aided_in=(*plight.aided_in, later.id))
    if plight.has_drowned:
        is_left_behind = bool(places) and not is_aid
        plight = _after_rescues(plight, later, later.result.tries)
        return plight._replace(minutes_left=0) if is_left_behind else plight
    is_moved = any(_moves(one, place) for place in places for one in later.result.tries)
    return None if is_moved or (places and not is_aid) else plight


def _after_rescues(plight: Plight, play: Play, tries: Sequence[Try]) -> Plight:
    """Each roll of a rescue that is over has used a minute, and its rescuer has had their turn."""
    for one in tries:
        around = [place for place in one.turn.people if place not in (PARTY, *one.places)]
        is_for_them = plight.member in (one.victim, *play.members_at(around))
        if is_for_them and not one.result.waiting and (rolls := _rolls(one.result.laps, ("roll.rescue",))):
            plight = plight._replace(
                minutes_left=max(0, plight.minutes_left - len(rolls)),
                have_tried=(*plight.have_tried, *play.members_at(one.places)),
            )
    return plight


def _rolls(laps: Sequence[Lap], purposes: Sequence[str]) -> list[bool]:
    """Whether each was passed."""
    return [
        roll.passed(event.total)
        for lap in laps
        for event in lap.events
        if isinstance(roll := event.roll, SuccessRoll) and roll.purpose.key in purposes
    ]


def _is_through(one: Try) -> bool:
    return one.result.outcome in (Outcome.SUCCESS, Outcome.SETBACK)


def _plight_in(one: Try, play: Play, place: int) -> Plight | None:
    result = one.result
    lap, leg = result.laps[-1], len(result.laps) - 1
    if result.is_swimming:
        passed = _rolls([lap], _GOING_UNDER)
        is_under = passed and not passed[-1]
        return Plight(play, place) if is_under else None
    if lap.outcome is Outcome.CAUGHT and isinstance(feat := result.attempt.legs[leg].activity, Climb):
        each = result.attempt.plans[leg].metres_a_roll
        return Plight(play, place, feat.height - lap.metres // each * each, feat.goes_down)
    return None


def may_help(plight: Plight, helper: int, campaign: Campaign, visibility: Visibility) -> bool:
    """Unless it is too late, or they are in no state to, are at it already, or get that turn in the scene."""
    if not plight.minutes_left or helper in plight.have_tried:
        return False
    who = visibility.sheets.get(helper)
    if not who or who.status or campaign.terms().scope(who).hit_points.left <= 0:
        return False
    if any(each.member == helper for each in plights(campaign, visibility)):
        return False
    under_way = (
        play
        for play in campaign.plays.unfinished()
        if play.scene.name == plight.remedy and play.id > plight.play.id
    )
    if any(
        plight.member in play.scene.others and helper in play.members_at(play.places) for play in under_way
    ):
        return False
    return not any(_gives_the_turn(plight, helper))


def _aid_by(helper: int, plight: Plight, campaign: Campaign) -> Play:
    terms, sheets = campaign.terms(), campaign.sheets()
    own, theirs = sheets[helper], sheets[plight.member]
    other = Other(theirs.name, terms.strength(theirs), plight.member, theirs)
    if plight.rope:
        hoist = Hoist(plight.rope, carrying=other, down=plight.down)
        scene, keys = Scene.of(hoist, [own, theirs], terms, playing=1), [helper, plight.member]
    else:
        scene, keys = Scene.of(Rescue(Other(*other[:3])), [own], terms), [helper]
    return Play(Playthrough(scene), scene.everyone, tuple(map(CastMember, keys)))


def can_alone(plight: Plight, helper: int, campaign: Campaign) -> bool:
    """Whether the book lets them try at all."""
    try:
        return _aid_by(helper, plight, campaign).result.tries[0].result.outcome is not Outcome.IMPOSSIBLE
    except KaradaError:  # the try itself will say what a sheet lacks
        return True


def _gives_the_turn(plight: Plight, helper: int) -> Iterator[bool]:
    play, (*_, last) = (
        plight.play,
        (one for one in plight.play.result.tries if plight.place in one.turn.people),
    )
    if not (play.scene.is_written and play.result.characters[plight.place].is_playing):
        return
    places = {place for place, result in play.result.characters.items() if result.is_playing}
    places = {place for place in places if play.cast[place].member == helper}
    for way in play.scene.steps[last.turn.steps[-1]].ways[1:] if places else ():
        if way.players and legs_of(way.subject)[0].activity.name == plight.remedy:
            yield isinstance(way.players, Crowd) or any(map(places.intersection, way.players))


def start(member: int, context: Context) -> Answer:
    """For the player's own character, with the first roll waiting. A second tap finds it under way."""
    with context.opened(write=True) as campaign:
        visibility, helper = Visibility(context.role, campaign.members()), context.role.member
        plight = next((each for each in plights(campaign, visibility) if each.member == member), None)
        if not (
            plight and may_help(plight, helper, campaign, visibility) and can_alone(plight, helper, campaign)
        ):
            raise KaradaError("scene.moved_on")
        context.role.require_own([visibility.members[helper]])
        return live.start(_aid_by(helper, plight, campaign), context)
