"""Put the sentences of an extractive summary in reading order."""

from collections.abc import Iterable

import lazy_loader

from reorder_summary import types

__version__ = "0.3.0"

# `__init__.pyi` lists the exports. Each loads on first use, so the import itself is light.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _split(text: str, abbreviations: Iterable[str], code: str | None) -> types.Document:
    from reorder_summary.languages.known import language_for
    from reorder_summary.readers.assembly import split_text

    return split_text(text, language_for(text, code), abbreviations)


types.Document.splitter = _split
