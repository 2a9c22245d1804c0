"""Forwards the page's routes to its function: Litestar's request in, Litestar's response out."""

from functools import lru_cache, partial

import segno
from litestar import Response, Router, route
from litestar.datastructures import UploadFile
from litestar.enums import HttpMethod
from litestar.handlers import HTTPRouteHandler

from karada.app.access.receipts import HEADER
from karada.records import replace
from karada.server.access import (
    AnyRequest,
    access_of,
    caller_of,
    cookie_for_pick,
    invitations_for,
    language_for,
    picked_by,
)
from karada.server.guard import UPLOAD_BODY, USUAL_BODY
from karada.server.turns import in_turn
from karada.web.http import Invitation, PageRoute, Reply, Request, Upload
from karada.web.routes import ROUTES, respond
from karada.web.sample_addresses import PREFIXES, split


def page_request(request: AnyRequest) -> Request:
    """All but the body, which may be the very thing that cannot be read."""
    campaign, role = caller_of(request)
    links = invitations_for(request) if campaign and role.is_gm else ()
    sample, path = access_of(request).sample, request.scope["path"]
    return Request(
        request.method,
        split(path)[1] if sample else path,
        query=tuple(request.query_params.items()),  # unlike multi_items(), in the order sent
        lang=language_for(request),
        campaign=campaign,
        role=role if role.is_gm else role._replace(member=picked_by(request)),
        invitations=tuple(map(_invitation, links)),
        key=request.headers.get(HEADER),
        sample=sample,
    )


def response_for(reply: Reply) -> Response[bytes]:
    media_type = reply.headers["content-type"]  # without it Litestar would take the body for JSON
    return Response(reply.body, status_code=reply.status, headers=dict(reply.headers), media_type=media_type)


async def _with_body(asked: Request, request: AnyRequest) -> Request:
    sent = (await request.form()).items()
    form = [(name, value) for name, value in sent if isinstance(value, str)]
    uploads = [
        Upload(name, value.filename, await value.read())
        for name, value in sent
        if isinstance(value, UploadFile)
    ]
    return replace(asked, form=tuple(form), uploads=tuple(uploads))


def _most_bytes(page_route: PageRoute) -> int | None:
    """A campaign has no limit, so anyone else's is refused unread."""
    if page_route.takes_a_campaign:
        return None
    return UPLOAD_BODY if page_route.takes_uploads else USUAL_BODY


def _handler(page_route: PageRoute) -> HTTPRouteHandler:
    async def forward(request: AnyRequest) -> Response[bytes]:
        asked = page_request(request)
        if asked.method == "POST" and (asked.is_the_gms or not page_route.takes_a_campaign):
            asked = await _with_body(asked, request)
        reply = await in_turn(partial(respond, asked), request if asked.method == "GET" else None)
        response = response_for(reply)
        if reply.picked is not None:
            response.set_cookie(cookie_for_pick(access_of(request), reply.picked))
        return response

    paths = [prefix + page_route.path for prefix in ("", *PREFIXES.values())]
    return route(
        page_route.path + "{file_path:path}" if page_route.is_folder else paths,
        http_method=HttpMethod(page_route.method),
        request_max_body_size=_most_bytes(page_route),
    )(forward)


@lru_cache(maxsize=64)
def _invitation(link: str) -> Invitation:
    return Invitation(link, segno.make(link).svg_inline(scale=5, light="#fff", omitsize=True))


def router() -> Router:
    return Router("/", route_handlers=[_handler(each) for each in ROUTES], include_in_schema=False)
