"""Read documents from folders and files, alone or in clusters, and what the reader has seen."""

from __future__ import annotations

import json
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from reorder_summary.dates import is_missing
from reorder_summary.errors import (
    LARGEST_FILE,
    MOST_SENTENCES,
    MOST_SENTENCES_IN_STORIES,
    InputError,
    check_article_count,
    check_sentence_count,
    located,
)
from reorder_summary.languages.known import (
    DEFAULT_LANGUAGE,
    find_language,
    language_for,
    split_sentences,
    warn_if_foreign,
)
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.readers.assembly import Article, name_documents, split_articles
from reorder_summary.readers.boilerplate import without_footers
from reorder_summary.readers.files import (
    STDIN,
    InputFile,
    PathName,
    display_name,
    files_read,
    find_files,
    is_one_file,
    is_own_file,
    open_input,
)
from reorder_summary.readers.formats import parse_articles
from reorder_summary.readers.objects import as_documents
from reorder_summary.readers.row_articles import articles_in_rows, declared_language, row_articles
from reorder_summary.readers.rows import ARTICLE_FIELDS, Row, as_listed, has_rows, read_rows
from reorder_summary.types import Document, Sentence, as_sentences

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
        fields = options.text_fields(ARTICLE_FIELDS)
        articles = articles_in_rows(read_rows(file, fields), fields, file.name)
    else:
        articles = parse_articles(file)
    documents = split_articles(articles, file.name, options)
    if not any(s.has_words for document in documents for s in document.sentences):
        raise InputError(f"{file.name}: it holds no words")
    return name_documents(documents, file.name)


@dataclass
class Seen:
    """What the reader has read already."""

    documents: list[Document] = field(default_factory=list)
    digests: set[str] = field(default_factory=set)
    """Of the articles that an earlier brief was made from."""

    def add_result(self, result: Mapping[str, Any]) -> None:
        """Take in the JSON of an earlier run."""
        try:
            for story in result.get("stories", [result]):
                self.documents += _as_articles(story)
                self.digests |= {article["digest"] for article in story.get("articles", ())}
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"this is not the whole JSON of an earlier run ({error!r})") from None


def _as_articles(summary: Mapping[str, Any]) -> list[Document]:
    """Its sentences, by the article that they came from, since a summary may tell many stories."""
    found: defaultdict[tuple[Any, Any], list[Sentence]] = defaultdict(list)
    for each in summary["sentences"]:
        found[each.get("source"), each.get("date")].append(Sentence(each["text"]))
    return [Document(tuple(own), source, date) for (source, date), own in found.items()]


def is_result(value: Any) -> bool:
    """A summary or a story, or the JSON of a run."""
    if isinstance(value, Mapping):
        return "stories" in value or {"sentences", "summarizer"} <= value.keys()
    return hasattr(value, "extracted")


def read_seen(paths: Iterable[str], options: Options) -> Seen:
    """From the paths that `--seen` names."""
    seen = Seen()
    for path in paths:
        if (result := _result_in(Path(path))) is not None:
            with located(path):
                seen.add_result(result)
        elif any(files_read([path])) or not os.access(path, os.R_OK):  # a first day has none
            seen.documents += read_chosen(path, options, for_stories=True)
    return seen


def as_seen(given: Any, options: Options) -> Seen:
    """From articles and earlier results, or from one such result."""
    if isinstance(given, Seen):
        return given
    seen, articles = Seen(), []
    is_one = is_result(given)
    is_list = isinstance(given, list | tuple)
    for item in [given] if is_one else given if is_list else ():
        if is_result(item):
            seen.add_result(item if isinstance(item, Mapping) else item.to_dict())
        else:
            articles.append(item)
    if articles or not (is_one or is_list):
        with located("seen"):
            seen.documents += as_documents(articles or given, replace(options, strict=False))
    return seen


def _result_in(path: Path) -> Mapping[str, Any] | None:
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        return None
    try:
        value = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return None  # the readers of articles will say what it is
    return value if is_result(value) else None


_LISTS_OF_ARTICLES = ("documents", "articles")


@dataclass(frozen=True)
class KnownCluster:
    """Articles, with summaries of them in a known good order."""

    documents: list[Document]
    extracts: list[list[Sentence]]
    references: list[list[Sentence]]


def is_cluster(row: Row) -> bool:
    """Whether the row holds articles to summarise, and no summary of ours to work on."""
    has_articles = any(row.name_of(name) for name in (*_LISTS_OF_ARTICLES, "document"))
    return has_articles and not (row.name_of("sentences") or row.name_of("text"))


def cluster_documents(row: Row, options: Options = DEFAULTS) -> list[Document]:
    """Its list of `documents`, or the articles in its text."""
    if (listed := as_listed(row.get(*_LISTS_OF_ARTICLES))) is not None:
        with located(row.location):
            if not isinstance(listed, list):
                raise InputError(f"`documents` must be a list, but is {listed!r:.60}")
            return as_documents(listed, replace(_in_its_language(row, options), strict=False))
    articles = row_articles(row, options.text_fields(ARTICLE_FIELDS))
    return name_documents(split_articles(articles, row.location, options), row.location)


def _in_its_language(row: Row, options: Options) -> Options:
    declared = language_for("", options.language, declared_language(row))
    return options if declared is DEFAULT_LANGUAGE else replace(options, language=declared.code)


def usable_documents(row: Row, options: Options = DEFAULTS) -> list[Document]:
    """The `documents` beside a summary. A field of that name may be meant for something else."""
    if (listed := as_listed(row.get("documents"))) is None:
        return []
    try:
        if not isinstance(listed, list):
            raise InputError(f"it is {listed!r:.40}")
        return as_documents(
            listed, replace(_in_its_language(row, options), text_field=None, strict=False)
        )
    except InputError as error:
        logger.warning(
            "%s: `documents` is not a list of articles, and is not used (%s).", row.location, error
        )
        return []


def reference_texts(references: object) -> list[str]:
    """From one text, or from a list in which each is a text or its sentences."""
    if is_missing(references):
        return []
    listed = [listed] if isinstance(listed := as_listed(references), str) else listed
    if not isinstance(listed, list | tuple):
        raise InputError(f"`references` must be a text or a list, but is {references!r:.60}")
    return [
        each if isinstance(each, str) else " ".join(map(str, as_sentences(each))) for each in listed
    ]


def known_cluster(row: Row) -> KnownCluster:
    """From a row with `documents`, and with `extracts` or `references`."""
    documents = cluster_documents(row)
    with located(row.location):
        extracts, references = (_summaries(row.get(name)) for name in ("extracts", "references"))
    return KnownCluster(documents, extracts, references)


def read_known_clusters(path: PathName) -> Iterator[KnownCluster]:
    """One for each row of the file."""
    with open_input(path) as file:
        yield from map(known_cluster, read_rows(file, clusters=True))


def _summaries(listed: Any) -> list[list[Sentence]]:
    """Bare text, as another tool would hand it over."""
    if not isinstance(listed, list | None):
        raise InputError(f"expected a list of summaries, but got {listed!r:.60}")
    split = (split_sentences(each) if isinstance(each, str) else each for each in listed or ())
    return [[Sentence(sentence.text) for sentence in as_sentences(each)] for each in split]
