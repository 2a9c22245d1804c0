"""Charges a feat to the campaign's members as they now stand, and keeps the books of its pauses."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from karada.app.round import Go
from karada.books.book import Book
from karada.campaign.records import Share
from karada.characters.character import Character, after_cost
from karada.scenes.play import Played, results_in, waiting_in
from karada.scenes.rolled import Result

if TYPE_CHECKING:
    from karada.campaign.store import Campaign


def each_member(played: Played) -> Iterator[tuple[Character, Result]]:
    """Every member of a team pays what its result costs."""
    return ((who, result) for result in results_in(played) for who in result.character.members)


def changed_loads(go: Go, played: Played) -> dict[int, Character]:
    """Those whose load was changed at a pause, by their place among its members."""
    began = (who for actor in go.play.actors for who in actor.members)
    return {
        n: who
        for n, (was, (who, _)) in enumerate(zip(began, each_member(played), strict=True))
        if (who.load, who.encumbrance) != (was.load, was.encumbrance)
    }


class Ledger:
    def __init__(self, campaign: "Campaign") -> None:
        self._campaign = campaign
        self.members = {member.id: member for member in campaign.members()}

    def charge(self, go: Go, played: Played) -> int:
        """What has not been paid yet. Gives the number of the pause, if it waits again."""
        shares, paid_for = [Share(key) for key in go.members], [(0, 0)] * len(go.members)
        if go.pause:
            pause = self._campaign.pause(go.pause)
            self._campaign.drop_pause(go.pause)
            shares = list(pause.shares)
            paid_for = [(result.fatigue, result.damage) for _, result in each_member(pause.play.so_far())]
        lightened = changed_loads(go, played)
        book = go.play.scene.terms.book
        for n, (who, result) in enumerate(each_member(played)):
            if go.keep_load and n in lightened and (member := self.members.get(shares[n].member)):
                lighter = member.who.but(load=who.load, encumbrance=who.encumbrance)
                self.members[member.id] = member._replace(who=lighter)
            shares[n] = self._pay(
                book, shares[n], result.fatigue - paid_for[n][0], result.damage - paid_for[n][1]
            )
        return self._campaign.keep_pause(go.play, shares) if waiting_in(played) else 0

    def refund(self, number: int) -> None:
        pause = self._campaign.pause(number)
        self._campaign.drop_pause(number)
        for share in pause.shares:
            self._pay(pause.play.scene.terms.book, share, -share.fatigue, -share.damage)

    def _pay(self, book: Book, share: Share, fatigue: int, damage: int) -> Share:
        if not (member := self.members.get(share.member)):
            return share
        before, after = member.who, after_cost(book, member.who, fatigue, damage)
        self.members[member.id] = member._replace(who=after)
        self._campaign.save(self.members[member.id])
        paid = after.fatigue - before.fatigue, after.damage - before.damage
        return Share(member.id, share.fatigue + paid[0], share.damage + paid[1])
