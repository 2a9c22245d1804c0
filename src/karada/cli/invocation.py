"""What one run of a command keeps until it ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from karada.app.context import Context


class Invocation:
    def __init__(self) -> None:
        self._contexts: list[Context] = []
        self._until_the_end = ExitStack()

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._until_the_end:
            self._until_the_end.callback(CURRENT.reset, CURRENT.set(self))
            yield

    def work_in(self, context: Context) -> None:
        """The rest of the command is worded in its units."""
        self._contexts.append(context)
        self._until_the_end.enter_context(context.in_its_units())

    @property
    def has_written(self) -> bool:
        return any(each.transactions.has_written for each in self._contexts)


CURRENT: ContextVar[Invocation] = ContextVar("invocation")
