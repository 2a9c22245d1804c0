"""The command line."""

import gc
import sys
from collections.abc import Sequence
from typing import NoReturn


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Modules are never garbage. Searching them, while loading and again on exit, only delays the answer.
    gc.disable()
    from karada.cli.program import run

    gc.freeze()
    gc.enable()
    sys.exit(run(list(sys.argv[1:] if arguments is None else arguments)))
