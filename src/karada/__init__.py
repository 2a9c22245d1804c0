"""Karada plays out physical feats, and gives their exact odds. `karada.public` lists the library."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from karada.public import *  # noqa: F403
else:
    # Loaded on first use, so that the command line starts without the parts that it does not need.

    def __getattr__(name: str) -> object:
        public = import_module("karada.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'karada' has no attribute {name!r}")
        return globals().setdefault(name, getattr(public, name))

    def __dir__() -> list[str]:
        return [*import_module("karada.public").__all__, "__version__"]
