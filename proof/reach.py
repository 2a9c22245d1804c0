"""Finds which tests reach which function, so that a mutant meets only those that could notice it."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import NamedTuple

import pytest


class Test(NamedTuple):
    name: str
    seconds: float
    calls: frozenset[tuple[Path, str]]  # each function's file and name


class Recorder:
    """A pytest plugin."""

    def __init__(self, sources: list[Path]) -> None:
        self._sources = {str(path): path for path in sources}
        self.tests: list[Test] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Iterator[None]:
        called = set()

        def note(frame: FrameType, _event: str, _argument: object) -> None:
            called.add(frame.f_code)

        began = time.process_time()
        sys.settrace(note)
        try:
            return (yield)
        finally:
            sys.settrace(None)
            ours = (code for code in called if code.co_filename in self._sources)
            calls = frozenset((self._sources[code.co_filename], code.co_name) for code in ours)
            self.tests.append(Test(item.nodeid, time.process_time() - began, calls))


class Only:
    """A pytest plugin that runs these tests, in this order."""

    def __init__(self, names: list[str]) -> None:
        self._names = names

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[name] for name in self._names]


def reaching(tests: list[Test], path: Path, function: str | None) -> list[Test]:
    """A table or constant may be read by anything in its package."""
    found = [test for test in tests if (path, function) in test.calls]
    return found or [test for test in tests if any(file.parent == path.parent for file, _ in test.calls)]
