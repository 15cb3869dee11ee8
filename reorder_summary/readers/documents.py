"""Read documents from folders, files and standard input."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence

from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import DEFAULT_LANGUAGE, find_language, warn_if_foreign
from reorder_summary.limits import (
    MOST_SENTENCES,
    MOST_SENTENCES_IN_STORIES,
    check_article_count,
    check_sentence_count,
)
from reorder_summary.options import Options
from reorder_summary.readers.assembly import Article, name_documents, split_articles
from reorder_summary.readers.boilerplate import without_footers
from reorder_summary.readers.files import (
    STDIN,
    InputFile,
    PathName,
    display_name,
    find_files,
    is_one_file,
    is_own_file,
    open_input,
)
from reorder_summary.readers.formats import parse_articles
from reorder_summary.readers.row_articles import articles_in_rows
from reorder_summary.readers.rows import ARTICLE_FIELDS, has_rows, read_rows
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

    Folders are read to any depth, in name order, without hidden files. Our own report pages are
    skipped, unless one is all that is named. An unusable file among good ones is skipped with a
    warning, unless `strict`. `text_field` names the JSON field or the CSV column that holds the
    text, if it has no usual name. No sentence ends at one of the `abbreviations`.
    `language` is a code such as "de", and wins over what a file declares.
    """
    options = Options(
        strict=strict, text_field=text_field, abbreviations=abbreviations, language=language
    )
    return read_chosen(paths, options)


def read_chosen(
    paths: PathName | Iterable[PathName], options: Options, *, for_stories: bool = False
) -> list[Document]:
    """As `read_documents`. With `for_stories`, the limits are those of `--stories`."""
    find_language(options.language)  # or every file would be skipped for it
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    for path in named:
        if str(path) != STDIN and not os.path.lexists(path):
            raise InputError(f"{path}: No such file or directory")
    inputs = ", ".join(map(display_name, named[:3])) + ", ..." * (len(named) > 3)
    is_alone = is_one_file(named)
    documents: list[Document] = []
    count = 0
    for found in find_files(named):
        try:
            if isinstance(found, InputError):
                raise found
            if not is_alone and is_own_file(found):
                logger.info("Skipped %s: reorder-summary wrote it", found)
                continue
            read = _read_file(found, options)
        except InputError as error:
            if options.strict or is_alone:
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


def _read_file(path: PathName, options: Options) -> list[Document]:
    with open_input(path) as file:
        documents = _parse(file, options)
    english = (each for each in documents if find_language(each.language) is DEFAULT_LANGUAGE)
    warn_if_foreign((s.text for document in english for s in document.sentences), file.name)
    return documents


def _parse(file: InputFile, options: Options) -> list[Document]:
    articles: Iterable[Article]
    if has_rows(file):
        fields = (options.text_field,) if options.text_field else ARTICLE_FIELDS
        articles = articles_in_rows(read_rows(file, fields), fields, file.name)
    else:
        articles = parse_articles(file)
    documents = split_articles(articles, file.name, options)
    if not any(s.has_words for document in documents for s in document.sentences):
        raise InputError(f"{file.name}: it holds no words")
    return name_documents(documents, file.name)
