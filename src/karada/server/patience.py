"""Gives up on a request that stops arriving, as one from a phone that left the Wi-Fi does."""

import asyncio

from litestar.exceptions import HTTPException
from litestar.types import Receive, ReceiveMessage
from uvicorn.protocols.http.h11_impl import H11Protocol

SECONDS = 10.0


def impatient(receive: Receive) -> Receive:
    """For each part of a body."""

    async def next_part() -> ReceiveMessage:
        try:
            return await asyncio.wait_for(receive(), SECONDS)
        except TimeoutError:
            raise HTTPException(status_code=408, headers={"connection": "close"}) from None

    return next_part


class ImpatientProtocol(H11Protocol):
    """Uvicorn itself waits for ever for the rest of a request's headers."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_headers()

    def on_response_complete(self) -> None:
        self._expect_headers()
        super().on_response_complete()

    def _expect_headers(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(SECONDS, self._close_unless_answering)

    def _close_unless_answering(self) -> None:
        if not self.cycle or self.cycle.response_complete:
            self.transport.close()
