"""An article as a reader finds it, and its way to becoming a document."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reorder_summary.dates import date_in_name, is_day_first, read_date
from reorder_summary.errors import located
from reorder_summary.languages.known import language_for
from reorder_summary.languages.language import Language
from reorder_summary.limits import check_sentence_count
from reorder_summary.options import Options
from reorder_summary.readers.apparatus import without_apparatus
from reorder_summary.readers.outline import with_outline, with_pages, with_speakers
from reorder_summary.text.clean import clean_article
from reorder_summary.text.headings import Heading, find_headings
from reorder_summary.text.layout import take_headings
from reorder_summary.text.pages import join_pages
from reorder_summary.text.turns import MINUTES_HEADING, Turn, find_turns
from reorder_summary.types import Document, Sentence

WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Article:
    body: str
    """Plain text, with a blank line between paragraphs."""
    date: object = None
    """As it was written. It is read beside the other dates of its file, which may settle it."""
    headings: tuple[str, ...] = ()
    """Every line that the reader kept out of the body."""
    source: str | None = None
    location: str | None = None
    """Its row, for messages."""
    original: str | None = None
    """What offsets count in, if that is more than the body."""
    sentences: Sequence[Sentence] | None = None
    """Given in place of a body by a row that is split already."""
    has_headline: bool = True
    """Whether its opening lines may be a headline and a byline."""
    title: str | None = None
    """If the format states one."""
    outline: tuple[Heading, ...] = ()
    paragraphs: Sequence[str] = ()
    """The parts of the body, which the outline counts."""
    language: str | None = None
    """As the file declares it."""
    turns: Sequence[Turn] = ()
    page_numbers: Sequence[int] = ()
    """Of the pages that the body's form feeds part, if some are missing."""
    url: str | None = None

    @classmethod
    def of_speech(cls, turns: Sequence[Turn], **known: Any) -> Article:
        return cls("\n\n".join(turn.text for turn in turns), turns=turns, **known)


def split_articles(articles: Iterable[Article], name: str, options: Options) -> list[Document]:
    found: list[tuple[Article, Document]] = []
    count = 0
    for article in articles:
        with located(article.location or name):
            found.append((article, document := _split(article, options)))
            count += len(document.sentences) or 1
            check_sentence_count(count)
    day_first = is_day_first(article.date for article, _ in found)
    return [
        replace(document, date=read_date(article.date, article.location or name, day_first))
        for article, document in found
    ]


def name_documents(documents: Sequence[Document], name: str) -> list[Document]:
    """Call each after its file, unless it has a source of its own."""
    return [
        completed(
            replace(document, date=document.date or date_in_name(name)),
            name if len(documents) == 1 else f"{name}#{number}",
        )
        for number, document in enumerate(documents, start=1)
    ]


def completed(document: Document, source: str) -> Document:
    """Give each sentence the source, position and date that it does not have already."""
    source = document.source or source
    sentences = tuple(
        replace(
            sentence,
            source=sentence.source or source,
            position=position if sentence.position is None else sentence.position,
            date=sentence.date or document.date,
            time=sentence.time if sentence.date else document.time,
            url=sentence.url or document.url,
        )
        for position, sentence in enumerate(document.sentences)
    )
    return replace(document, sentences=sentences, source=source)


def split_text(text: str, language: Language, abbreviations: Iterable[str] = ()) -> Document:
    """Split a text as it stands, without cleaning it."""
    paragraphs = enumerate(language.paragraphs(text, abbreviations))
    numbered = ((number, sentence) for number, paragraph in paragraphs for sentence in paragraph)
    sentences = tuple(
        Sentence(sentence, position=position, paragraph=number)
        for position, (number, sentence) in enumerate(numbered)
    )
    return Document(sentences, text=text, language=language.code)


def _split(article: Article, options: Options) -> Document:
    given = article.sentences
    text = article.body if given is None else " ".join(sentence.text for sentence in given)
    language = language_for(text, options.language, article.language)
    if given is not None:
        is_speech = any(sentence.speaker for sentence in given)
        document = Document(tuple(given), language=language.code, is_speech=is_speech)
    elif turns := article.turns or _turns_of(article):
        spoken = [turn.text for turn in turns]
        split = split_text("\n\n".join(spoken), language, options.abbreviations)
        document = with_speakers(split, spoken, [turn.speaker for turn in turns])
        document = replace(document, headings=article.headings)
    else:
        document = _split_prose(article, language, options.abbreviations)
    if "\f" in text or article.page_numbers:
        document = with_pages(document, text, article.page_numbers)
    return replace(
        document,
        source=article.source or None,
        text=article.original or text,
        title=article.title or document.title,
        url=article.url,
    )


def _turns_of(article: Article) -> list[Turn] | None:
    ends = [heading for heading in article.outline if MINUTES_HEADING.fullmatch(heading.text)]
    if len(article.outline) - len(ends) > 2:
        return None
    if not ends:
        return find_turns(article.body)
    # The reader took these out of the body, but they show where a speaker stops.
    paragraphs = list(article.paragraphs)
    for heading in reversed(ends):
        paragraphs.insert(heading.paragraph, heading.text)
    return find_turns("\n\n".join(paragraphs))


def _split_prose(article: Article, language: Language, abbreviations: Sequence[str]) -> Document:
    rules = language.conventions
    paragraphs, outline = article.paragraphs, list(article.outline)
    headings, running = article.headings, list[str]()
    if not outline:
        joined, running = join_pages(article.body, rules)
        paragraphs, outline = find_headings(joined, rules)
        headings += tuple(heading.text for heading in outline)
    paragraphs, outline, apparatus = without_apparatus(paragraphs, outline, rules)
    cleaned, furniture = clean_article("\n\n".join(paragraphs), rules)
    opening, body = take_headings(cleaned, rules) if article.has_headline else ([], cleaned)
    split = replace(split_text(body, language, abbreviations), title=article.title or None)
    document = with_outline(split, paragraphs, outline)
    bylines = tuple(filter(rules.byline.match, opening))
    title = document.title or next((line for line in opening if line not in bylines), None)
    headings = (*headings, *opening, *running, *furniture, *apparatus)
    placed = {title, *bylines, *(heading.text for heading in outline)}
    return replace(
        document,
        headings=headings,
        title=title,
        bylines=bylines,
        furniture=tuple(line for line in headings if line not in placed),
    )
