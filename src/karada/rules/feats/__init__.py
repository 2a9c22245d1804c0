"""A module for each feat. Whatever is declared here appears in every front end."""

from importlib import import_module
from pkgutil import iter_modules

from karada.rules.feat import Feat

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

FEATS: dict[str, type[Feat]] = {
    feat.name: feat for feat in sorted(Feat.__subclasses__(), key=lambda f: f.order)
}
