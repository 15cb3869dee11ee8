"""Put the sentences of an extractive summary in reading order."""

import lazy_loader

__version__ = "0.3.0"

# `__init__.pyi` lists the exports. Each loads on first use, so the import itself is light.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
