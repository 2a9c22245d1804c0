"""Runs each request's work in a thread, so that a heavy question holds up nobody.

Python runs one thread at a time, and many at once only makes them all late. So requests start in order, a
few at a time. One that outlasts its turn lets the next start, and then gives way to the others as it goes.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import lru_cache
from time import monotonic, sleep
from typing import TypeVar

from litestar.exceptions import HTTPException

from karada.engine.budget import between_steps
from karada.server.access import AnyRequest

T = TypeVar("T")
AT_ONCE = 2
TURN_SECONDS = 0.1
# However busy the others are, a heavy question works for this long after each wait of that long.
_LEAST_WORK, _LONGEST_WAIT = 0.005, 0.05
_THREADS = ThreadPoolExecutor(16)


class _Queue:
    def __init__(self) -> None:
        self.places = asyncio.Semaphore(AT_ONCE)
        self.in_their_turn = 0


@lru_cache(maxsize=8)
def _queue_of(_loop: asyncio.AbstractEventLoop) -> _Queue:
    return _Queue()


class _Work:
    def __init__(self, queue: _Queue) -> None:
        self._queue = queue
        self._worked_since = 0.0
        self.is_heavy = self.is_abandoned = False

    def give_way(self) -> None:
        if self.is_abandoned:
            raise HTTPException(status_code=408)
        if self.is_heavy and self._queue.in_their_turn and monotonic() > self._worked_since + _LEAST_WORK:
            until = monotonic() + _LONGEST_WAIT
            while self._queue.in_their_turn and monotonic() < until:
                sleep(_LEAST_WORK)
            self._worked_since = monotonic()

    async def abandon_with(self, request: AnyRequest) -> None:
        while not self.is_abandoned:
            with suppress(HTTPException):  # it has been silent for long, as one that waits is
                self.is_abandoned = (await request.receive())["type"] == "http.disconnect"


async def in_turn(answer: Callable[[], T], only_for: AnyRequest | None = None) -> T:
    """The work stops if the client of `only_for` leaves. Give it only for a request that changes nothing."""
    loop = asyncio.get_running_loop()
    queue, context = _queue_of(loop), copy_context()
    work = _Work(queue)
    context.run(between_steps.set, work.give_way)
    async with queue.places:
        running = loop.run_in_executor(_THREADS, context.run, answer)
        queue.in_their_turn += 1
        try:
            await asyncio.wait([running], timeout=TURN_SECONDS)
        finally:
            queue.in_their_turn -= 1
    work.is_heavy = True
    if running.done() or only_for is None:
        return await running
    watching = asyncio.create_task(work.abandon_with(only_for))
    try:
        return await running
    finally:
        watching.cancel()
