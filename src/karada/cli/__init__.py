"""The command line."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

_OBJECTS_BETWEEN_SEARCHES = 100_000  # more than starting makes


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Modules are never garbage, and a command loads some as it goes. Searching them only delays the answer.
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    from karada.cli.program import run

    gc.freeze()
    status = run(list(sys.argv[1:] if arguments is None else arguments))
    threading = sys.modules.get("threading")
    if arguments is None and (not threading or threading.active_count() == 1):
        # All is written and closed. Taking the modules apart would add a tenth to a plain feat's time.
        os._exit(status)
    sys.exit(status)
