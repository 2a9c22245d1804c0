"""The command line."""

import sys
from collections.abc import Sequence
from typing import NoReturn

from karada.cli.program import run


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    sys.exit(run(list(sys.argv[1:] if arguments is None else arguments)))
