"""What a front end gets back."""

from collections.abc import Callable, Iterable, Sequence

from karada.report.blocks import Block
from karada.report.data import Json
from karada.report.log import USUAL_ROWS
from karada.scenes.rolled import Result
from karada.words.phrase import Text


class Answer:
    """Both forms are made on demand, so that only the figures that are shown are worked out."""

    def __init__(
        self,
        data: Callable[[], Json],
        document: Callable[[int | None], Iterable[Block]],
        results: Sequence[Result] = (),
    ) -> None:
        self.data = data
        self._document = document
        self.results = results  # if anything was rolled
        self.remarks: Sequence[Text] = ()  # beside the answer, as on standard error

    def blocks(self, most_rows: int | None = USUAL_ROWS) -> list[Block]:
        """`most_rows` is the length that each log folds to; None shows every roll."""
        return list(self._document(most_rows))
