"""Charges a play to the campaign's members as they now stand, and numbers its pauses."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from karada.app.role import GAME_MASTER, Role
from karada.campaign.store import Campaign
from karada.characters.character import Character, after_cost
from karada.engine.outcomes import Outcome
from karada.records import replace
from karada.scenes.moves import Choice, Ending
from karada.scenes.play import Bill, CastMember, Play, Sheets
from karada.scenes.result import CharacterResult
from karada.words.errors import KaradaError


def has_another_load(was: Character, now: Character) -> bool:
    return (now.load, now.encumbrance) != (was.load, was.encumbrance)


def require_conscious(play: Play, sheets: Sheets) -> None:
    """A play has the statuses as they were, and so knows nothing of a later drowning."""
    for place, result in play.result.characters.items() if play.cast else ():
        now = sheets.get(play.cast[place].member)
        if now and now.status and result.is_playing and not (result.who.status or result.drowned):
            raise KaradaError("party.drowned_since", name=now.name).about("pause")


def _choices_by_place(play: Play) -> dict[int, list[Choice]]:
    found = defaultdict(list)
    for move in play.choices:
        found[move.place].append(move)
    return found


def _mover(play: Play, before: Play) -> int | None:
    if play.turn is None:
        return None
    earlier = play if len(play.choices) < len(before.choices) else before
    now, then = _choices_by_place(play), _choices_by_place(before)
    moved = [place for place in play.places if now[place] != then[place]]
    place = moved[0] if moved and play.turn not in moved else play.turn
    if len(now[place]) == len(then[place]) and moved:  # Luck, spent on a roll of their own
        return place
    return next((each.roller for each in earlier.result.waiting if each.place == place), place)


def _bill(play: Play, place: int, result: CharacterResult) -> Bill:
    """Whether one of the cast is drowned is on their own bill, whoever rescued them."""
    bill = Bill.of(result, own := play.cast[place].member)
    if not play.scene.is_written:
        return bill
    others = set(play.members_at(play.places)) - {own}
    return bill._replace(rescued=tuple(key for key in bill.rescued if key not in others))


class Ledger:
    def __init__(self, campaign: Campaign, role: Role = GAME_MASTER) -> None:
        self._role = role
        self._campaign = campaign
        self._members = {member.id: member for member in campaign.members()}
        self.sheets = campaign.sheets()
        self.rescued: set[int] = set()  # by the rolls that it has charged
        self.new_statuses: list[int] = []  # of members
        self.mover: int | None = None  # the place of whoever had the roll in hand, or made the one taken back

    def as_kept(self, play: Play) -> Play:
        """With all of its parts. Refused if any of this one's has been moved since it was read."""
        kept = self._campaign.plays.as_kept(play.id)
        if not kept or kept.only(play.places).pauses != play.pauses:
            raise KaradaError("pause.gone", number=min(play.pauses.values(), default=0))
        return kept

    def keep(self, play: Play) -> Play:
        """Charges what has not been billed yet, and gives it as it is now kept."""
        before = self.as_kept(play).only(play.places) if play.id else play.only(())
        chosen, chosen_before = _choices_by_place(play), _choices_by_place(before)
        stopped_or_not = play.playthrough.stopped ^ before.playthrough.stopped
        waiting, cast = {each.place for each in play.result.waiting}, list(play.cast)
        begun = {place for place, _ in play.open_tries - before.open_tries}
        self.mover = _mover(play, before)
        for place, result in play.result.characters.items():
            has_moved = chosen[place] != chosen_before[place]
            kept = self._charge(play, place, result, has_moved)
            if place not in waiting:
                kept = kept._replace(pause=0)
            elif not kept.pause or has_moved or place in stopped_or_not | begun or play.turn in (None, place):
                kept = kept._replace(pause=self._campaign.plays.new_pause())
            cast[place] = kept
        return self._campaign.plays.keep(replace(play, cast=tuple(cast)))

    def _charge(self, play: Play, place: int, result: CharacterResult, has_moved: bool) -> CastMember:
        kept, now, earlier = play.cast[place], _bill(play, place, result), len(self.new_statuses)
        key, was = kept.member, kept.billed
        sheet = self.sheets.get(key)
        is_in_hand = play.turn in (None, place) or not play.scene.is_written
        is_lighter = play.keep_load and is_in_hand and has_another_load(play.scene.cast[place], result.who)
        if sheet and is_lighter and self._role.may_act_for([self._members[key]]):
            self._save(key, sheet.but(load=result.who.load, encumbrance=result.who.encumbrance))
        self.rescued |= set(now.rescued) - set(was.rescued)
        paid = self._pay(play, kept, now.fatigue - was.fatigue, now.damage - was.damage)
        kept = kept._replace(billed=now, paid=self._keep_statuses(key, paid, was, now))
        if has_moved or self.new_statuses[earlier:]:
            kept = kept._replace(new_statuses=tuple(self.new_statuses[earlier:]))
        if result.is_playing or not kept.sheet or self.sheets.get(key) != sheet:
            kept = kept._replace(sheet=self.sheets.get(key))
        return kept

    def refund(self, play: Play) -> None:
        for kept in (play.cast[place] for place in play.places):
            self._pay(play, kept, -kept.paid.fatigue, -kept.paid.damage)
            self._keep_statuses(kept.member, kept.paid, Bill(), Bill())
        self._campaign.plays.drop(play)

    def _pay(self, play: Play, kept: CastMember, fatigue: int, damage: int) -> Bill:
        """Gives all that they have now paid."""
        if not (before := self.sheets.get(kept.member)):
            return kept.paid
        self._save(kept.member, after := after_cost(play.scene.terms.book, before, fatigue, damage))
        return kept.paid._replace(
            fatigue=kept.paid.fatigue + after.fatigue - before.fatigue,
            damage=kept.paid.damage + after.damage - before.damage,
        )

    def _keep_statuses(self, key: int, paid: Bill, was: Bill, now: Bill) -> Bill:
        """Make the changes that are new, and take back those of its own that no longer happened."""
        for victim in set(paid.rescued) - set(now.rescued):
            self._set_status(victim, Outcome.DROWNED)
        rescued = [victim for victim in paid.rescued if victim in now.rescued]
        rescued += [each for each in now.rescued if each not in was.rescued and self._set_status(each, None)]
        drowned = paid.drowned and now.drowned
        if now.drowned and not was.drowned:
            drowned = self._set_status(key, Outcome.DROWNED)
        elif paid.drowned and not now.drowned:
            self._set_status(key, None)
        return paid._replace(drowned=drowned, rescued=tuple(rescued))

    def _set_status(self, key: int, status: str | None) -> bool:
        """Whether that changed anything."""
        who = self.sheets.get(key)
        if who is None or who.status == status:
            return False
        self._save(key, who.but(status=status))
        self.new_statuses.append(key)
        return True

    def _save(self, key: int, who: Character) -> None:
        if who != self.sheets[key]:  # a row that is left alone stands in the way of no undo
            self.sheets[key] = who
            self._campaign.save(self._members[key]._replace(who=who))


def end_overtaken(campaign: Campaign, rescued: Collection[int] = (), by: int = 0) -> list[Play]:
    """Ends the paused tries that a change has put an end to, and gives the parts that it hit.

    `rescued` has the members whom the change has brought out of the water, and `by` is the play that did it.
    Call it before the change is recorded, so that one undo takes back both.
    """
    ledger, ended = Ledger(campaign), []
    for play in campaign.plays.unfinished():
        is_its_own = play.id == by and play.scene.is_written  # whose next step may be another swim
        later = play.then(*_endings(play, () if is_its_own else rescued)).following(ledger.sheets)
        for part in sorted({play.scene.part_of(move.place) for move in later.moves[len(play.moves) :]}):
            ended.append(ledger.keep(later.only(part)))
    return ended


def _endings(play: Play, rescued: Collection[int]) -> Iterator[Ending]:
    """The rescuers whose turn has not come are relieved along with the one who waits."""
    for each in play.result.tries if rescued else ():
        if not play.result.characters[each.places[0]].is_playing:
            continue
        if each.result.waiting and each.victim in rescued:
            yield Ending(each.places[0], Outcome.UNNEEDED)
        elif each.result.is_swimming and any(key in rescued for key in play.members_at(each.places)):
            yield Ending(each.places[0], Outcome.RESCUED)
