"""Read documents from folders, files and standard input."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import DEFAULT_LANGUAGE, find_language, warn_if_foreign
from reorder_summary.limits import (
    MOST_SENTENCES,
    MOST_SENTENCES_IN_STORIES,
    check_article_count,
    check_sentence_count,
)
from reorder_summary.options import Options
from reorder_summary.readers.articles import parse_documents
from reorder_summary.readers.files import STDIN, PathName, display_name, open_input
from reorder_summary.readers.folders import visible_entries
from reorder_summary.readers.footers import without_footers
from reorder_summary.types import Document

logger = logging.getLogger(__name__)


def read_documents(
    paths: PathName | Iterable[PathName],
    *,
    strict: bool = False,
    text_field: str | None = None,
    abbreviations: Sequence[str] = (),
    language: str | None = None,
) -> list[Document]:
    """Read any format that docs/input.md lists. `-` is standard input.

    Folders are read to any depth, in name order, without hidden files. An unusable file among
    good ones is skipped with a warning, unless `strict`. `text_field` names the JSON field or
    the CSV column that holds the text, if it has no usual name. No sentence ends at one of
    the `abbreviations`. `language` is a code such as "de", and wins over what a file declares.
    """
    options = Options(
        strict=strict, text_field=text_field, abbreviations=abbreviations, language=language
    )
    return read_chosen(paths, options)


def read_chosen(
    paths: PathName | Iterable[PathName], options: Options, *, for_stories: bool = False
) -> list[Document]:
    find_language(options.language)  # or every file would be skipped for it
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    for path in named:
        if str(path) != STDIN and not os.path.lexists(path):
            raise InputError(f"{path}: No such file or directory")
    inputs = ", ".join(map(display_name, named[:3])) + ", ..." * (len(named) > 3)
    is_one_file = len(named) == 1 and not _is_folder(named[0])
    documents: list[Document] = []
    count, visited = 0, set[str]()
    for found in (found for path in named for found in _walk(path, visited)):
        try:
            if isinstance(found, InputError):
                raise found
            read = _read_file(found, options)
        except InputError as error:
            if options.strict or is_one_file:
                raise
            logger.warning("Skipped %s", error)
            continue
        documents += read
        count += sum(len(document.sentences) for document in read)
        with located(inputs):
            check_sentence_count(
                count, MOST_SENTENCES_IN_STORIES if for_stories else MOST_SENTENCES
            )
            check_article_count(len(documents) if for_stories else 0)
    if not documents:
        raise InputError(f"{inputs or 'the list of paths'}: there is no readable text in it")
    return without_footers(documents)


def _is_folder(path: PathName) -> bool:
    return str(path) != STDIN and os.path.isdir(path)


def _walk(path: PathName, visited: set[str]) -> Iterator[PathName | InputError]:
    """The files at or under a path, and an error in place of any that cannot be reached."""
    if not _is_folder(path):
        yield path
    elif (real := os.path.realpath(path)) not in visited:
        visited.add(real)
        try:
            entries = visible_entries(Path(path))
        except InputError as error:
            yield error
            return
        for entry in entries:
            if os.path.isdir(entry) or os.path.isfile(entry):
                yield from _walk(entry, visited)
            else:  # reading a named pipe would never end
                yield InputError(f"{entry}: not a regular file, or not readable")


def _read_file(path: PathName, options: Options) -> list[Document]:
    with open_input(path) as file:
        documents = parse_documents(file, options)
    english = (each for each in documents if find_language(each.language) is DEFAULT_LANGUAGE)
    warn_if_foreign((s.text for document in english for s in document.sentences), file.name)
    return documents
