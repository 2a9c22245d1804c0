"""Forwards the page's routes to its function: Litestar's request in, Litestar's response out."""

from dataclasses import replace

import segno
from litestar import Response, Router, route
from litestar.concurrency import sync_to_thread
from litestar.datastructures import UploadFile
from litestar.enums import HttpMethod
from litestar.handlers import HTTPRouteHandler

from karada.page.exchange import Invitation, Reply, Request, Upload
from karada.page.routes import ROUTES, Route, respond
from karada.server.body_limits import UPLOAD_BODY, USUAL_BODY
from karada.server.guard import Access, AnyRequest, campaign_for, language_for


def page_request(request: AnyRequest) -> Request:
    """All but the body, which may be the very thing that cannot be read."""
    return Request(
        request.method,
        request.scope["path"],
        query=tuple(request.query_params.items()),  # unlike multi_items(), in the order sent
        lang=language_for(request),
        key=request.headers.get("idempotency-key"),
        campaign=campaign_for(request),
    )


def response_for(reply: Reply) -> Response[bytes]:
    # Without a media type Litestar would take the body for JSON.
    return Response(
        reply.body, status_code=reply.status, headers=reply.headers, media_type=reply.headers["content-type"]
    )


async def _with_body(asked: Request, request: AnyRequest) -> Request:
    sent = (await request.form()).items()
    form = [(name, value) for name, value in sent if isinstance(value, str)]
    uploads = [
        Upload(name, value.filename, await value.read())
        for name, value in sent
        if isinstance(value, UploadFile)
    ]
    return replace(asked, form=tuple(form), uploads=tuple(uploads))


def _handler(page_route: Route, invitation: Invitation | None) -> HTTPRouteHandler:
    async def forward(request: AnyRequest) -> Response[bytes]:
        asked = page_request(request)
        if asked.campaign is not None:  # the invitation holds the token
            asked = replace(asked, invitation=invitation)
        if asked.method == "POST":
            asked = await _with_body(asked, request)
        return response_for(await sync_to_thread(respond, asked))

    return route(
        page_route.path + "{file_path:path}" if page_route.is_folder else page_route.path,
        http_method=HttpMethod(page_route.method),
        request_max_body_size=UPLOAD_BODY if page_route.takes_uploads else USUAL_BODY,
    )(forward)


def _invitation(link: str) -> Invitation:
    return Invitation(link, segno.make(link).svg_inline(scale=5, light="#fff", omitsize=True))


def router(access: Access) -> Router:
    invitation = _invitation(access.invitation) if access.invitation else None
    return Router(
        "/", route_handlers=[_handler(each, invitation) for each in ROUTES], include_in_schema=False
    )
