"""One request's way into the campaign file."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from karada.campaign.store import Campaign


class Transactions:
    """A setting and all its copies share one, so that none waits for a lock that another holds."""

    def __init__(self) -> None:
        self.current: Campaign | None = None
        self.has_written = False
        self._holder: tuple[ExitStack, Callable[[Campaign], None]] | None = None

    @contextmanager
    def opened(self, path: Path, write: bool) -> Iterator["Campaign"]:
        if self.current:
            yield self.current
            return
        with ExitStack() as stack:
            campaign = stack.enter_context(self._begun(path, write))
            if not (write and self._holder):
                yield campaign
                return
            held, on_lock = self._holder
            on_lock(campaign)
            yield campaign
            held.push(stack.pop_all())

    @contextmanager
    def holding(self, on_lock: Callable[["Campaign"], None]) -> Iterator[None]:
        """The first write that ends well stays `current`, and commits only when this block does."""
        with ExitStack() as held:
            self._holder = held, on_lock
            try:
                yield
            finally:
                self._holder = None

    @contextmanager
    def _begun(self, path: Path, write: bool) -> Iterator["Campaign"]:
        from karada.campaign.store import open_campaign  # a plain feat should not wait for SQLite to load

        with open_campaign(path, write) as self.current:
            try:
                yield self.current
            finally:
                self.current = None
        self.has_written |= write
