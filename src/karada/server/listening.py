"""Listens, and tells the game master where."""

import asyncio
import atexit
import gc
import io
import shutil
import socket
import sys
import webbrowser
from collections.abc import Iterable
from ipaddress import ip_address
from pathlib import Path

import segno
import uvicorn
from platformdirs import user_cache_path

from karada.app.access.links import tokens_of
from karada.server.access import Access
from karada.server.application import create_app
from karada.server.network import EVERY_ADDRESS, LOOPBACK, listen, own_addresses
from karada.server.patience import ImpatientProtocol
from karada.words.errors import KaradaError


def _folder_for_samples(address: str, port: int) -> Path:
    """Made when a sample is opened. Closing the window gives no time to remove it, so the next start does."""
    folder = user_cache_path("karada", appauthor=False) / f"samples-{address.replace(':', '.')}-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class Server:
    def __init__(
        self,
        host: str | None,
        port: int,
        campaign: Path,
        host_names: Iterable[str],
        lang: str,
        new_token: bool = False,
    ) -> None:
        host, tunnels = host or LOOPBACK, [name.lower() for name in host_names]
        self._socket = listen(host, port)  # first, so that a start that fails replaces no token
        try:
            self.tokens = tokens = tokens_of(campaign, new_token)
        except KaradaError:
            self._socket.close()
            raise
        address, port = self._socket.getsockname()[:2]
        listening = ip_address(address)
        is_shared = not listening.is_loopback
        self.is_private = not (is_shared or tunnels)
        addresses = own_addresses() if listening.is_unspecified else [address]
        bases = [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in addresses]
        for_players = [*bases * (is_shared or not tunnels), *(f"https://{name}/" for name in tunnels)]
        own_base = f"http://{LOOPBACK}:{port}/" if address == EVERY_ADDRESS else bases[0]
        self.links = bases if self.is_private else [f"{base}?token={tokens.gm}" for base in bases]
        self.players_links = [f"{base}?token={tokens.players}" for base in for_players]
        self.own_link = f"{own_base}?token={tokens.gm}"
        self.bot_address = f"{for_players[0]}t/{tokens.players}"
        own_name = socket.gethostname().lower()
        names = {*tunnels, host.lower(), *([own_name, f"{own_name}.local"] if is_shared else [])}
        invitations = () if self.is_private else tuple(self.players_links)
        self._app = create_app(
            Access(
                campaign,
                tokens.gm,
                frozenset(names),
                lang,
                invitations,
                tokens.players,
                frozenset(tunnels),
                self.is_private,
                _folder_for_samples(address, port),
            )
        )

    def qr_code(self) -> str:
        drawn = io.StringIO()
        # Half blocks make the smaller code, but only a Unicode terminal has them.
        segno.make(self.players_links[0]).terminal(
            drawn, border=2, compact=sys.stdout.encoding.lower().startswith("utf")
        )
        return drawn.getvalue()

    def run(self, open_browser: bool) -> None:
        if open_browser:
            webbrowser.open(self.own_link)
        # Each question has a thread. Short turns keep a heavy one from holding up the rest.
        sys.setswitchinterval(0.0005)
        gc.freeze()  # or each full collection would go through all of Litestar, while everyone waits
        config = uvicorn.Config(
            self._app,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            http=ImpatientProtocol,
        )
        # Windows's usual loop stops listening for good when one phone drops out as it connects.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(uvicorn.Server(config).serve([self._socket]))
