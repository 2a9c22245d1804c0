"""Listens, and tells the game master where."""

import errno
import io
import secrets
import socket
import sys
import webbrowser
from collections.abc import Iterable
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import segno
import uvicorn

from karada.app.setting import Setting
from karada.server.application import create_app
from karada.server.guard import Access
from karada.server.patience import ImpatientProtocol
from karada.words.errors import KaradaError
from karada.words.phrase import quote

_WINDOWS_PORT_TAKEN = 10048


class Server:
    def __init__(
        self, host: str | None, port: int, campaign: Path, host_names: Iterable[str], lang: str
    ) -> None:
        Setting(campaign).terms()  # a damaged campaign is better reported now than mid-game
        host, names = host or "127.0.0.1", [name.lower() for name in host_names]
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        listening = ip_address(address)
        self.shared = not listening.is_loopback
        token = secrets.token_urlsafe(16) if self.shared or names else None
        self.query = query = f"?token={token}" if token else ""
        addresses = _network_addresses() if listening.is_unspecified else [address]
        self.links = [f"http://{f'[{each}]' if ':' in each else each}:{port}/{query}" for each in addresses]
        self._own_link = f"http://127.0.0.1:{port}/{query}" if address == "0.0.0.0" else self.links[0]
        own_name = socket.gethostname().lower()
        names += [host.lower(), *([own_name, f"{own_name}.local"] if self.shared else [])]
        self._app = create_app(
            Access(campaign, token, frozenset(names), lang, self.links[0] if self.shared else None)
        )

    def qr_code(self) -> str:
        drawn = io.StringIO()
        # Half blocks make the smaller code, but only a Unicode terminal has them.
        segno.make(self.links[0]).terminal(
            drawn, border=2, compact=sys.stdout.encoding.lower().startswith("utf")
        )
        return drawn.getvalue()

    def run(self, open_browser: bool) -> None:
        if open_browser:
            webbrowser.open(self._own_link)
        # Each question has a thread. Short turns keep a heavy one from holding up the rest.
        sys.setswitchinterval(0.0005)
        config = uvicorn.Config(
            self._app,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            http=ImpatientProtocol,
        )
        uvicorn.Server(config).run(sockets=[self._socket])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, _WINDOWS_PORT_TAKEN):
            raise KaradaError("serve.port_taken", port=port, other=port % 65535 + 1).about("port") from None
        raise KaradaError("serve.cannot_listen", host=quote(host), port=port).about("host") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for its body
    return listener


def _network_addresses() -> list[str]:
    """This computer's addresses, with those that home routers give out first."""
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.endswith(".1"))) or [
        "127.0.0.1"
    ]
