"""Puts the routes together behind the guard."""

from pathlib import Path

from litestar import Litestar
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp

from karada import __version__
from karada.web import api, asking, bcdice, campaign_pages, failures
from karada.web.guard import Access, Guard
from karada.web.limits import USUAL_BODY


def create_app(access: Access) -> ASGIApp:
    static = create_static_files_router(
        "/static", [Path(__file__).with_name("static")], include_in_schema=False
    )
    app = Litestar(
        [api.router(), bcdice.router(), asking.router(), campaign_pages.router(), static],
        state=State({"access": access}),
        exception_handlers=failures.HANDLERS,
        request_max_body_size=USUAL_BODY,
        openapi_config=OpenAPIConfig(
            "Karada",
            __version__,
            path="/api/v1",
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
        ),
    )
    return Guard(app, access)
