"""The one path from an article's blocks to a Document: set aside, clean, split and label."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, islice, pairwise

from reorder_summary.dates import date_in_name, is_day_first, read_date
from reorder_summary.errors import MOST_SENTENCES_IN_STORIES, check_sentence_count, located
from reorder_summary.languages.known import detect_language, language_for
from reorder_summary.languages.language import Language
from reorder_summary.options import Options
from reorder_summary.readers.boilerplate import (
    headline_count,
    with_pages_joined,
    without_boilerplate,
)
from reorder_summary.readers.transcripts import find_turns
from reorder_summary.text.blocks import Block, BlockType, prose_of, with_headings
from reorder_summary.text.conventions import Conventions
from reorder_summary.text.split import split_blocks
from reorder_summary.text.words import find_spans
from reorder_summary.types import Document, Section, Sentence

_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_SAMPLED_ARTICLES, _SAMPLE_OF_EACH = 20, 100


@dataclass(frozen=True)
class Article:
    """What a format gives. Plain text is one block, which is cut up here."""

    blocks: Sequence[Block] = ()
    date: object = None
    """As it was written. It is read beside the other dates of its file, which may settle it."""
    title: str | None = None
    language: str | None = None
    """As the file declares it."""
    source: str | None = None
    url: str | None = None
    location: str | None = None
    """Its row, for messages."""
    original: str | None = None
    """What offsets count in, if that is more than its prose. A form feed ends a page."""
    sentences: Sequence[Sentence] | None = None
    """Given in place of blocks by a row that is split already."""
    has_headline: bool = True
    """Whether its opening lines may be a headline and a byline."""
    page_numbers: Sequence[int] = ()
    """If they are not 1, 2, 3."""
    summary: str = ""
    """The reference summary that a corpus gives with it."""

    @property
    def body(self) -> str:
        """Its prose, with a blank line between blocks."""
        return " ".join(map(str, self.sentences)) if self.sentences else prose_of(self.blocks)


def web_address(*values: object) -> str | None:
    """The first of them that is one."""
    texts = (value.strip() for value in values if isinstance(value, str))
    return next(filter(_WEB_ADDRESS.fullmatch, texts), None)


def split_articles(articles: Iterable[Article], name: str, options: Options) -> list[Document]:
    """The documents of one file, or of one list."""
    articles = iter(articles)
    first = list(islice(articles, _SAMPLED_ARTICLES))
    # A text that is too short to show its language is in that of the others.
    sample = " ".join(article.body[:_SAMPLE_OF_EACH] for article in first)
    usual = detect_language(sample) if len(first) > 1 and options.language is None else None
    found: list[tuple[Article, Document]] = []
    count = 0
    for article in chain(first, articles):
        with located(article.location or name):
            language = language_for(article.body, options.language, article.language, usual)
            found.append((article, document := _document(article, language, options)))
            count += len(document.sentences) or 1
            check_sentence_count(count, MOST_SENTENCES_IN_STORIES)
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


def _document(article: Article, language: Language, options: Options) -> Document:
    if article.sentences is None:
        document = _from_blocks(article, language.conventions, options.abbreviations)
    else:
        is_speech = any(sentence.speaker for sentence in article.sentences)
        document = Document(tuple(article.sentences), title=article.title, is_speech=is_speech)
    text = article.original or article.body
    sentences = document.sentences
    if "\f" in text or article.page_numbers:
        sentences = _with_pages(sentences, text, article.page_numbers)
    return replace(
        document,
        sentences=sentences,
        source=article.source or None,
        text=text,
        language=language.code,
        url=article.url,
    )


def _from_blocks(article: Article, rules: Conventions, abbreviations: Sequence[str]) -> Document:
    blocks = _typed(with_pages_joined(article.blocks), rules)
    is_speech = any(block.type is BlockType.TURN for block in blocks)
    split = list(split_blocks(blocks, rules, abbreviations, quiet=False))
    prose = [block for block, _ in split if block.is_prose]
    to_skip = headline_count(prose, rules) if article.has_headline and not is_speech else 0
    opening = [block.text for block in prose[:to_skip]]
    sentences: list[Sentence] = []
    sections: list[Section] = []
    aside: list[str] = []
    top = _top_heading([block for block, _ in split])
    section, paragraph = None, 0
    for block, texts in split:
        line = "" if block.is_prose else " ".join(block.text.split())
        if block.type is BlockType.HEADING and line and block is not top:
            sections.append(Section(section := line, block.level, len(sentences), 0))
        elif line and block is not top:
            aside.append(line)
        elif block.is_prose and (to_skip := to_skip - 1) < 0 and texts:
            sentences += [
                Sentence(text, paragraph=paragraph, section=section, speaker=block.speaker)
                for text in texts
            ]
            paragraph += 1
    bylines = tuple(filter(rules.byline.match, opening))
    given = (article.title, top and top.text, *(line for line in opening if line not in bylines))
    titles = tuple(" ".join(line.split()) for line in given if line)
    furniture = dict.fromkeys((*(line for line in titles if line != titles[0]), *aside))
    above = (*titles[bool(article.title) : bool(article.title) + bool(top)], *titles[:1])
    ends = pairwise([*(each.start for each in sections), len(sentences)])
    return Document(
        tuple(sentences),
        headings=tuple(dict.fromkeys((*above, *(s.title for s in sections), *opening, *furniture))),
        title=next(iter(titles), None),
        bylines=bylines,
        sections=tuple(replace(s, end=end) for s, (_, end) in zip(sections, ends, strict=True)),
        furniture=tuple(furniture),
        is_speech=is_speech,
    )


def _typed(blocks: Sequence[Block], rules: Conventions) -> list[Block]:
    """Find the turns, headings and boilerplate that the format itself does not mark."""
    if any(block.type is BlockType.TURN for block in blocks):
        return list(blocks)
    if not prose_of(blocks).strip():  # some pages keep all their text in a block of code
        blocks = [Block(each.text) if each.type is BlockType.CODE else each for each in blocks]
    aside = [block for block in blocks if block.type in (BlockType.NOTE, BlockType.CODE)]
    own = [block for block in blocks if block.is_prose or block.type is BlockType.HEADING]
    found = find_turns(own, rules) or without_boilerplate(list(with_headings(own, rules)), rules)
    return found + aside


def _top_heading(blocks: Sequence[Block]) -> Block | None:
    """The title stands above all the text, and is larger than every other heading."""
    own = [block for block in blocks if block.is_prose or block.type is BlockType.HEADING]
    others = (block for block in own[1:] if not block.is_prose)
    is_title = own and not own[0].is_prose and all(own[0].level < each.level for each in others)
    return own[0] if is_title else None


def _with_pages(
    sentences: Sequence[Sentence], text: str, numbers: Sequence[int]
) -> tuple[Sentence, ...]:
    """One that is not found stays on the page of the one before."""
    ends = [found.end() for found in re.finditer("\f", text)]
    numbers = numbers or range(1, len(ends) + 2)
    spans = find_spans([sentence.text for sentence in sentences], text)
    starts = accumulate((span[0] if span else 0 for span in spans), max)
    pages = (numbers[min(bisect_right(ends, start), len(numbers) - 1)] for start in starts)
    return tuple(replace(each, page=page) for each, page in zip(sentences, pages, strict=True))
