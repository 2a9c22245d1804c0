"""A heavy question gives way to the others, and stops when nobody waits for it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event
from types import SimpleNamespace

import pytest
from litestar.exceptions import HTTPException

from karada import Character, Run, odds
from karada.engine.budget import between_steps
from karada.lazy import cached_property
from karada.server import turns


def test_slow_requests_do_not_keep_the_next_from_starting(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.01)
    answered = Event()

    async def table():
        slow = [turns.in_turn(lambda: answered.wait(20)) for _ in range(turns.AT_ONCE + 1)]
        return await asyncio.gather(*slow, turns.in_turn(answered.set))

    assert all(asyncio.run(table())[:-1])


@pytest.mark.parametrize(("is_heavy", "others", "waits"), [(True, 1, 1), (True, 0, 0), (False, 1, 0)])
def test_only_heavy_work_waits_and_only_for_others(monkeypatch, is_heavy, others, waits):
    queue, slept = SimpleNamespace(in_their_turn=others), []

    def others_finish(seconds):
        slept.append(seconds)
        queue.in_their_turn = 0

    monkeypatch.setattr(turns, "sleep", others_finish)
    work = turns._Work(queue)
    work.is_heavy = is_heavy
    before = between_steps.set(work.give_way)
    try:
        assert odds(Run("2km"), Character()).outcomes
    finally:
        between_steps.reset(before)
    assert len(slept) == waits


def test_work_stops_when_its_client_has_left(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.01)

    async def left():
        return {"type": "http.disconnect"}

    def long_work():
        for _ in range(5000):
            odds(Run("2km"), Character())

    with pytest.raises(HTTPException):
        asyncio.run(turns.in_turn(long_work, SimpleNamespace(receive=left)))


def test_one_questions_lazy_figure_does_not_wait_for_anothers():
    both_working = Barrier(2, timeout=20)

    class Question:
        @cached_property
        def figure(self):
            return both_working.wait()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda _: Question().figure, range(2))) == [0, 1]
