"""Combine, score and explore coreference resolvers. Only the names in `__all__` are public."""

import lazy_loader

# `__init__.pyi` lists them. Each loads on first use, so scoring never waits for pandas or widgets.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
