"""Who may ask what: the host check, the cross-site check and the campaign's token."""

from hmac import compare_digest
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from litestar import Request
from litestar.datastructures import MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec.json import encode

from karada.server.patience import impatient
from karada.words.catalogue import LANGUAGES
from karada.words.phrase import Phrase

AnyRequest = Request[Any, Any, Any]
BCDICE_PREFIX = "/v2/"
_TOKEN_COOKIE, _LANGUAGE_COOKIE = "karada_token", "karada_lang"
_A_YEAR = 365 * 86400
_OWN_HEADERS = {
    "content-security-policy": "default-src 'self'; frame-ancestors 'none'; form-action 'self'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_CORS_HEADERS = {
    "access-control-allow-origin": "*",
    "access-control-allow-methods": "GET, POST, OPTIONS",
    "access-control-allow-headers": "*",
    "access-control-allow-private-network": "true",
}


class Access(NamedTuple):
    campaign: Path
    token: str | None = None  # None while only this computer can connect
    host_names: frozenset[str] = frozenset()
    lang: str = "en"  # for a visitor who states no preference
    invitation: str | None = None  # the link for the players

    def admits_host(self, header: str) -> bool:
        """A foreign name may be an attacker's, pointed at this computer. An address cannot be."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
            return (
                name in self.host_names | {"localhost"}
                or ip_address(name).is_loopback
                or self.token is not None
            )
        except ValueError:
            return False

    def is_token(self, offered: str | None) -> bool:
        return bool(
            self.token and offered and compare_digest(offered.encode(errors="replace"), self.token.encode())
        )


def campaign_for(request: AnyRequest) -> Path | None:
    access: Access = request.app.state.access
    offered = (
        request.query_params.get("token"),
        request.cookies.get(_TOKEN_COOKIE),
        request.headers.get("authorization", "").removeprefix("Bearer "),
    )
    return access.campaign if access.token is None or any(map(access.is_token, offered)) else None


def language_for(request: AnyRequest, otherwise: str | None = None) -> str:
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    wishes = (request.query_params.get("lang"), request.cookies.get(_LANGUAGE_COOKIE), *accepted)
    return (
        next((lang for lang in wishes if lang in LANGUAGES), None)
        or otherwise
        or request.app.state.access.lang
    )


def _is_cross_site_write(request: AnyRequest) -> bool:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return False
    origin = request.headers.get("origin")
    foreign = (
        origin is not None and origin.partition("://")[2].lower() != request.headers.get("host", "").lower()
    )
    return foreign or request.headers.get("sec-fetch-site") in ("cross-site", "same-site")


def _cookies(request: AnyRequest, access: Access) -> list[str]:
    """The link's token and the chosen language are remembered, so that later addresses need neither."""
    remembered = {}
    if access.is_token(request.query_params.get("token")):
        remembered[_TOKEN_COOKIE] = access.token
    if request.query_params.get("lang") in LANGUAGES and not request.scope["path"].startswith("/api/"):
        remembered[_LANGUAGE_COOKIE] = request.query_params["lang"]
    return [
        f"{name}={value}; Path=/; Max-Age={_A_YEAR}; HttpOnly; SameSite=Lax"
        for name, value in remembered.items()
    ]


class Guard:
    """Wraps the whole application, so that no route and no error page is outside it."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            await self._app(scope, receive, send)
            return
        request: AnyRequest = Request({**scope})
        for_dice_clients = scope["path"].startswith(BCDICE_PREFIX)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                headers.update(_OWN_HEADERS | (_CORS_HEADERS if for_dice_clients else {}))
                for cookie in _cookies(request, self._access):
                    headers.add("set-cookie", cookie)
            await send(message)

        if not self._access.admits_host(request.headers.get("host", "")):
            await _refuse("guard.foreign_host", send_with_headers)
        elif not for_dice_clients and _is_cross_site_write(request):
            await _refuse("guard.cross_site", send_with_headers)
        else:
            await self._app(scope, impatient(receive), send_with_headers)


async def _refuse(key: str, send: Send) -> None:
    body = encode({"error": " / ".join(Phrase(key).say(lang) for lang in LANGUAGES), "field": None})
    await send(
        {"type": "http.response.start", "status": 403, "headers": [(b"content-type", b"application/json")]}
    )
    await send({"type": "http.response.body", "body": body, "more_body": False})
