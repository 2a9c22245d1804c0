"""Gives a request that is sent again its first reply, and changes nothing."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from karada.app.context import Context
from karada.campaign.marks import Receipt
from karada.campaign.store import Campaign
from karada.words.errors import KaradaError

HEADER = "Idempotency-Key"
MOST_REMEMBERED, MOST_CHARACTERS = 1000, 4_000_000
_Place = tuple[Path | None, str]  # a campaign and a key


class _Memory:
    """The receipts of requests that changed nothing, and a lock for each key that is being answered."""

    def __init__(self) -> None:
        self.receipts: dict[_Place, Receipt] = {}
        self._turns: WeakValueDictionary[_Place, Lock] = WeakValueDictionary()
        self._lock = Lock()

    def turn(self, place: _Place) -> Lock:
        with self._lock:
            return self._turns.setdefault(place, Lock())

    def keep(self, place: _Place, receipt: Receipt) -> None:
        with self._lock:
            self.receipts[place] = receipt
            size = sum(len(each.reply) for each in self.receipts.values())
            while len(self.receipts) > MOST_REMEMBERED or size > MOST_CHARACTERS:
                size -= len(self.receipts.pop(next(iter(self.receipts))).reply)


_MEMORY = _Memory()


class _Overtaken(Exception):
    """Another program answered the same key while this one waited for the campaign."""

    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


def once(context: Context, key: str, asked: str, answer: Callable[[], str]) -> str:
    """`asked` tells one request from another, so that a key cannot be used for two.

    A refusal leaves no receipt: it changed nothing, and its cause may be mended.
    """
    key = sha256(repr((context.role.is_gm, key)).encode()).hexdigest()
    place = context.campaign, key
    with _MEMORY.turn(place):
        try:
            receipt = (
                _MEMORY.receipts.get(place) or _stored(context, key) or _first(context, key, asked, answer)
            )
        except _Overtaken as overtaken:
            receipt = overtaken.receipt
    if receipt.asked != asked:
        raise KaradaError("request.key_reused").about(HEADER)
    return receipt.reply


def _stored(context: Context, key: str) -> Receipt | None:
    if not (context.campaign and context.campaign.exists()):
        return None
    with context.opened() as campaign:
        return campaign.marks.receipt(key)


def _first(context: Context, key: str, asked: str, answer: Callable[[], str]) -> Receipt:
    def look_again(campaign: Campaign) -> None:
        if found := campaign.marks.receipt(key):
            raise _Overtaken(found)

    with context.transactions.holding(look_again):
        receipt = Receipt(asked, answer())
        campaign = context.transactions.current
        if campaign and campaign.marks.anything_changed():
            campaign.marks.keep_receipt(key, receipt)
            return receipt
    _MEMORY.keep((context.campaign, key), receipt)
    return receipt
