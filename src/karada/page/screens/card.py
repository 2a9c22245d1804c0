"""What a character can do with no roll, to print."""

from karada.app import lookups
from karada.app.setting import Setting
from karada.page.exchange import Reply, Request
from karada.page.form_values import filled_in
from karada.page.rendering import render
from karada.page.route import Route


def show(request: Request) -> Reply:
    limits = lookups.limits(filled_in(request.query), Setting(request.campaign))
    return render(request, "card.html", blocks=limits.blocks())


ROUTES = [Route("GET", "/card", show)]
