"""The languages that the package has, and the one that it assumes."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable
from functools import cache

from reorder_summary.errors import InputError
from reorder_summary.languages.english.language import English
from reorder_summary.languages.language import Language
from reorder_summary.languages.others import NAMES, other_language

logger = logging.getLogger(__name__)

DEFAULT_LANGUAGE: Language = English()
_CODES = {name: code for code, name in NAMES.items()} | {"english": "en", "nb": "no", "nn": "no"}
_other_language = cache(other_language)


def find_language(code: str | None) -> Language:
    """By a code such as "de" or "pt-BR", or by its English name."""
    if code is None:
        return DEFAULT_LANGUAGE
    if (language := _known(code)) is None:
        choices = ", ".join(sorted([DEFAULT_LANGUAGE.code, *NAMES]))
        raise InputError(f"unknown language {code!r}; choose from {choices}")
    return language


def language_for(text: str, chosen: str | None, declared: str | None) -> Language:
    """A site may declare its own language on a page that is in English."""
    if chosen is not None or declared is None:
        return find_language(chosen)
    language = _known(declared) or DEFAULT_LANGUAGE
    is_default = language is DEFAULT_LANGUAGE or DEFAULT_LANGUAGE.is_native(text)
    return DEFAULT_LANGUAGE if is_default else language


def _known(tag: str) -> Language | None:
    first = re.split("[-_,]", str(tag).strip().lower())[0]
    code = _CODES.get(first, first)
    if code == DEFAULT_LANGUAGE.code:
        return DEFAULT_LANGUAGE
    return _other_language(code) if code in NAMES else None


def split_sentences(
    text: str,
    abbreviations: Iterable[str] = (),
    *,
    quiet: bool = False,
    language: str | None = None,
) -> list[str]:
    """Split text, undoing hard wraps. A short quotation stays whole.

    No sentence ends at one of the `abbreviations`, which add to those that are known. Text
    with no punctuation is split by guesswork, with a notice unless `quiet`. `language` is a code
    such as "de", and the default is English.
    """
    return find_language(language).sentences(text, abbreviations, quiet=quiet)


def warn_if_foreign(sentences: Iterable[str], location: str, code: str | None = None) -> bool:
    """`code` is that of the language which they are taken to be in."""
    if foreign := find_language(code).is_foreign(sentences):
        logger.warning(
            "%s: this is not English, and the models know only English. Name its language with "
            "--language (language= in the library).",
            location,
        )
    return foreign
