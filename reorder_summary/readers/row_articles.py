"""The articles that rows hold: one in each, or one transcript or chat in them all."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain, islice
from numbers import Integral
from typing import Any

from reorder_summary.dates import parse_date
from reorder_summary.errors import MOST_SENTENCES, check_sentence_count, located
from reorder_summary.languages.known import split_sentences
from reorder_summary.readers.assembly import Article, web_address
from reorder_summary.readers.formats.corpora import split_cluster, take_highlights
from reorder_summary.readers.formats.subtitles import caption_blocks
from reorder_summary.readers.markup import field_blocks, field_text
from reorder_summary.readers.rows import (
    ARTICLE_FIELDS,
    LISTS_OF_TURNS,
    SAMPLED_ROWS,
    Row,
    with_long_field,
)
from reorder_summary.readers.transcripts import Turn, turn_blocks
from reorder_summary.text.blocks import Block, notes, prose_of
from reorder_summary.text.conventions import STOP_WITHIN, is_finished
from reorder_summary.types import as_sentences

logger = logging.getLogger(__name__)

_DATE_FIELDS = """date published published_at publish_date pub_date publication_date published_date
    published_on published_time date_publish date_published date_of_publication
    web_publication_date article_date datetime timestamp created_at""".split()
# LangChain's loaders of web pages give the address as the `source`.
_URL_FIELDS = (
    "url link permalink canonical_url web_url article_url source_url href uri source".split()
)
# What NewsAPI gives in place of an article that was withdrawn.
_REMOVED = "[Removed]"
_CUT_OFF = re.compile(r"(?:\u2026|\.\.\.)? ?\[\+\d+ chars\]\s*$")

_SPEAKER_FIELDS = ("speaker", "speaker_name", "speaker_label", "sender", "sender_name", "role")
# A review or an article has an author too, so these count only beside another sign of a chat.
_AUTHOR_FIELDS = ("user_profile", "from", "author", "user_name", "user")
_NAME_FIELDS = ("real_name", "display_name", "nickname", "name")
_TEXT_FIELDS = ("text", "content", "message", "utterance", "transcript", "body", "segs")
_TIMES = (("start", "start_time", "offset"), ("duration", "dur", "end", "end_time"))
_SLACK_MARKUP = re.compile(r"<(?:[@#!]|mailto:|tel:|(?=https?:))([^<>|]*)(?:\|([^<>]*))?>")
_LONGEST_SNIPPET = 600
_SENT_FIELDS = ("ts", "timestamp_ms", "timestamp", "created_at", "date")
# Slack's, Discord's and Telegram's names for what the program says and no person does.
_NOTICE_TYPE = re.compile(
    r"\b(?:(?:channel|group)_\w+|pinned_item|bot_(?:add|remove)|tombstone|service"
    r"|(?:Guild|Channel|Recipient|Thread(?!Starter)|UserPremium)\w+|Call)\b"
)


def articles_in_rows(rows: Iterable[Row], fields: Sequence[str], name: str) -> Iterator[Article]:
    """Those of a whole file."""
    rows = with_long_field(rows)
    first = list(islice(rows, SAMPLED_ROWS))
    rows = chain(first, rows)
    if _are_speech(first):
        yield Article(_turns_in(rows, fields), first[0].get("date"))
        return
    clusters = cut_off = 0
    for row in rows:
        found = row_articles(row, fields)
        if not found:
            logger.warning("Skipped %s: it holds no text", row.location)
        clusters += len(found) > 1
        cut_off += any(_CUT_OFF.search((article.original or "")[-40:]) for article in found)
        yield from found
    if clusters > 1:
        logger.warning("%s: its %d clusters are read as one; --each parts them.", name, clusters)
    if cut_off:
        logger.warning(
            "%s: the service cut %d of its articles short, so their last words are left out.",
            name,
            cut_off,
        )


def row_articles(row: Row, fields: Sequence[str] = ARTICLE_FIELDS) -> list[Article]:
    """One article, or several if the row is a Multi-News cluster or a list of articles."""
    title = title if isinstance(title := row.get("title", "headline"), str) else None
    url = web_address(*map(row.get, _URL_FIELDS))
    known = Article(
        (), row.get(*_DATE_FIELDS), title, declared_language(row), _source(row), url, row.location
    )
    if row.get("sentences") is None and (turns := _turns_within(row)) is not None:
        return [replace(known, blocks=turns)]
    with located(row.location):
        content = row.content(fields)
        if isinstance(content, list) and not row.is_bare_list:
            is_split = row.get("sentences") is not None
            return (
                [replace(known, sentences=as_sentences(content))]
                if is_split
                else listed_article(content, known)
            )
        teaser = row.get("description") if fields == ARTICLE_FIELDS else None
        teaser = teaser if isinstance(teaser, str) else ""
        texts = (
            str(text).strip() and str(text)
            for text in (content if isinstance(content, list) else [content])
        )
        bodies = (body for text in texts for body in split_cluster(text or teaser))
        return [_article(body, teaser, known) for body in bodies if body != _REMOVED]


def listed_article(items: Sequence[Any], known: Article) -> list[Article]:
    """From a list of its sentences, or of its paragraphs."""
    paragraphs = [item for item in items if isinstance(item, str) and STOP_WITHIN.search(item)]
    if 2 * len(paragraphs) >= len(items) > 0 and all(isinstance(item, str) for item in items):
        return [_article("\n\n".join(items), "", known)]
    sentences = [each for each in as_sentences(items) if each.text.strip()]
    return [replace(known, sentences=sentences)] * bool(sentences)


def _article(text: str, teaser: str, known: Article) -> Article:
    story, highlights = take_highlights(text)
    blocks = field_blocks(story)
    body = prose_of(blocks)
    # NewsAPI cuts an article off in mid-word. Its description may be all that is whole.
    if mark := _CUT_OFF.search(body, max(len(body) - 40, 0)):
        start = body[: mark.start()]
        found = dict.fromkeys(split_sentences(f"{field_text(teaser)}\n\n{start}", quiet=True))
        whole = [s for s in found if is_finished(s) and not s.endswith(("\u2026", "..."))]
        blocks = list(map(Block, whole or [f"{start.rpartition(' ')[0]}\u2026"]))
        blocks += notes(each for each in found if whole and each not in whole)
    return replace(known, blocks=blocks + notes(highlights), original=body)


def declared_language(row: Row) -> str | None:
    """The code or the name in its field for that."""
    return code if isinstance(code := row.get("language", "lang"), str) else None


def _source(row: Row) -> str | None:
    source = row.get("source")
    if isinstance(source, Mapping):  # NewsAPI names the paper there, and the article in `url`
        source = row.get("url") or source.get("name")
    return str(source) if isinstance(source, str | Integral) else None


def _are_speech(rows: Sequence[Row]) -> bool:
    def is_turn(row: Row) -> bool:
        is_message = row.get("ts") is not None and row.get("user", "bot_id") is not None
        return is_message or _is_timed(row) or any(map(row.name_of, _SPEAKER_FIELDS[:-1]))

    are_articles = any(row.get("title", "headline", "subject", "source") for row in rows)
    return len(rows) > 1 and not are_articles and 2 * sum(map(is_turn, rows)) > len(rows)


def _turns_within(row: Row) -> list[Block] | None:
    """Those of a row that holds a whole transcript or chat."""
    listed = row.get(*LISTS_OF_TURNS)
    if not (isinstance(listed, list) and listed and all(isinstance(t, Mapping) for t in listed)):
        return None
    rows = [Row.of(t, row.location) for t in listed]
    # Beside an article's own text, a list of "events" or "messages" is something else.
    if row.get(*ARTICLE_FIELDS) and not _are_speech(rows):
        return None
    turns = _turns_in(rows, ())
    return turns if prose_of(turns).strip() else None


def _turns_in(given: Iterable[Row], fields: Sequence[str]) -> list[Block]:
    rows = list(islice(given, MOST_SENTENCES + 1))
    with located(rows[-1].location):
        check_sentence_count(len(rows))
    # Some services give the newest message first.
    times = [parse_date(row.get(*_SENT_FIELDS)) for row in (rows[0], rows[-1])]
    first, last = (time.timestamp() if isinstance(time, datetime) else math.nan for time in times)
    rows = rows[::-1] if first > last else rows
    names = {row.get("user"): _speaker(row) for row in rows if isinstance(row.get("user"), str)}
    turns, aside, timed = [], [], 0
    for row in rows:
        text = _text(row.get(*fields, *_TEXT_FIELDS))
        text = _SLACK_MARKUP.sub(lambda link: link[2] or names.get(link[1]) or link[1], text)
        blocks = field_blocks(text)
        if _NOTICE_TYPE.search(f"{row.get('type')} {row.get('subtype')}"):
            aside += notes([text])
        elif text:
            turns.append(Turn(_speaker(row), prose_of(blocks).strip()))
            aside += [block for block in blocks if not block.is_prose]
            timed += _is_timed(row)
    return (caption_blocks(turns) if 2 * timed > len(turns) else turn_blocks(turns)) + aside


def _is_timed(row: Row) -> bool:
    if row.get("timestamps", "segs") or isinstance(row.get("timestamp"), list):
        return True  # as whisper.cpp, YouTube's json3 and Hugging Face write them
    start, length = (str(row.get(*names)) for names in _TIMES)
    is_short = len(str(row.get(*_TEXT_FIELDS))) <= _LONGEST_SNIPPET or row.get("speaker")
    return bool(is_short and all(re.fullmatch(r"[\d:.,]+s?", each) for each in (start, length)))


def _speaker(row: Row) -> str | None:
    found = row.get(*_SPEAKER_FIELDS, *_AUTHOR_FIELDS)
    if isinstance(found, Mapping):
        found = Row(dict(found), row.location).get(*_NAME_FIELDS)
    name = " ".join(str(found).split())
    return None if found is None else f"Speaker {name}" if len(name) == 1 else name


def _text(value: Any) -> str:
    """Telegram gives a message with links as a list of parts."""
    if isinstance(value, list):
        return "".join(map(_text, value))
    return (
        _text(value.get("text", value.get("utf8")))
        if isinstance(value, Mapping)
        else str(value or "")
    )
