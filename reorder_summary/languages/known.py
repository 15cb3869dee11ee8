"""The languages that the package has, and the one that it assumes."""

from __future__ import annotations

import logging
from collections.abc import Iterable

from reorder_summary.errors import InputError
from reorder_summary.languages.english.language import English
from reorder_summary.languages.language import Language

logger = logging.getLogger(__name__)

DEFAULT_LANGUAGE: Language = English()
LANGUAGES = {DEFAULT_LANGUAGE.code: DEFAULT_LANGUAGE}


def find_language(code: str | None) -> Language:
    if code is not None and code not in LANGUAGES:
        raise InputError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    return DEFAULT_LANGUAGE if code is None else LANGUAGES[code]


def split_sentences(
    text: str, abbreviations: Iterable[str] = (), *, quiet: bool = False
) -> list[str]:
    """Split English text, undoing hard wraps. A short quotation stays whole.

    No sentence ends at one of the `abbreviations`, which add to those that are known. Text
    with no punctuation is split by guesswork, with a notice unless `quiet`.
    """
    return DEFAULT_LANGUAGE.sentences(text, abbreviations, quiet=quiet)


def warn_if_foreign(sentences: Iterable[str], location: str) -> bool:
    if foreign := DEFAULT_LANGUAGE.is_foreign(sentences):
        name = DEFAULT_LANGUAGE.name.title()
        logger.warning("%s: this is not %s, and the models know only %s.", location, name, name)
    return foreign
