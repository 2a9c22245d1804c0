"""Makes a change that a form asks for, and shows its screen again."""

from collections.abc import Callable

from karada.app.answer import Answer
from karada.page.exchange import Reply, Request
from karada.page.form_values import Values, filled_in
from karada.words.errors import KaradaError

_KEPT = ("who", "time", "points")  # so that a second tap does the same again


def change_and_show(
    request: Request, change: Callable[[Request, Values], Answer], show: Callable[..., Reply]
) -> Reply:
    """The screen has what was done, or else the error and what was typed."""
    values = filled_in(request.form)
    try:
        done = change(request, values).blocks()
    except KaradaError as error:
        return show(request, error=error, values=values)
    return show(request, notice=done, values={key: values[key] for key in _KEPT if key in values})
