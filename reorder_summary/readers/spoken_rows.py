"""Read rows that are the snippets of one transcript, or the messages of one chat."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from reorder_summary.errors import located
from reorder_summary.limits import check_sentence_count
from reorder_summary.readers.formats.fragments import without_markup
from reorder_summary.readers.formats.subtitles import spoken_lines
from reorder_summary.readers.rows import ARTICLE_FIELDS, LISTS_OF_TURNS, Row
from reorder_summary.text.turns import Turn, joined

_SPEAKER_FIELDS = ("speaker", "speaker_name", "speaker_label", "sender", "sender_name", "role")
# A review or an article has an author too, so these count only beside another sign of a chat.
_AUTHOR_FIELDS = ("user_profile", "from", "author", "user_name", "user")
_NAME_FIELDS = ("real_name", "display_name", "nickname", "name")
_TEXT_FIELDS = ("text", "content", "message", "utterance", "transcript", "body", "segs")
_TIMES = (("start", "start_time", "offset"), ("duration", "dur", "end", "end_time"))
_SLACK_MARKUP = re.compile(r"<(?:[@#!]|(?=https?:))([^<>|]*)(?:\|([^<>]*))?>")
_LONGEST_SNIPPET = 600


def are_speech(rows: Sequence[Row]) -> bool:
    def is_turn(row: Row) -> bool:
        is_message = row.get("ts") is not None and row.get("user", "bot_id") is not None
        return is_message or _is_timed(row) or any(map(row.name_of, _SPEAKER_FIELDS[:-1]))

    are_articles = any(row.get("title", "headline", "subject", "source") for row in rows)
    return len(rows) > 1 and not are_articles and 2 * sum(map(is_turn, rows)) > len(rows)


def turns_within(row: Row) -> list[Turn] | None:
    """Those of a row that holds a whole transcript or chat."""
    listed = row.get(*LISTS_OF_TURNS)
    if not (isinstance(listed, list) and listed and all(isinstance(t, Mapping) for t in listed)):
        return None
    rows = [Row({str(name): value for name, value in t.items()}, row.location) for t in listed]
    # Beside an article's own text, a list of "events" or "messages" is something else.
    if row.get(*ARTICLE_FIELDS) and not are_speech(rows):
        return None
    turns = turns_in(rows, ())
    return turns if any(turn.text for turn in turns) else None


def turns_in(rows: Iterable[Row], fields: Sequence[str]) -> list[Turn]:
    turns, timed, untimed = [], 0, 0
    for row in rows:
        if row.get("subtype") in ("channel_join", "channel_leave"):
            continue
        text = _SLACK_MARKUP.sub(lambda f: f[2] or f[1], _text(row.get(*fields, *_TEXT_FIELDS)))
        if text and _is_timed(row):
            timed += 1
        elif text:
            untimed += 1
        turns.append(Turn(_speaker(row), without_markup(text).strip()))
        with located(row.location):
            check_sentence_count(len(turns))
    return joined(_snippets(turns)) if timed > untimed else turns


def _snippets(turns: list[Turn]) -> Iterator[Turn]:
    return (Turn(speaker, line) for speaker, text in turns for line in spoken_lines(text))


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
