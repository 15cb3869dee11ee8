"""Read an e-mail, or a mailbox of them, without the earlier messages and the signatures."""

from __future__ import annotations

import email
import email.policy
import logging
import re
from collections.abc import Iterator
from email.message import Message
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE, LARGEST_PACKAGE, MOST_LINES, check_tag_count
from reorder_summary.readers.assembly import Article
from reorder_summary.readers.files import InputFile, charset_named, decode
from reorder_summary.readers.formats.replies import FORWARDED, own_words
from reorder_summary.readers.markup import html_blocks, parse_html
from reorder_summary.text.blocks import Block, BlockType, prose_of

logger = logging.getLogger(__name__)

# `mailbox.mbox` needs a path, which a pipe or a gzipped file does not have.
_BETWEEN_MESSAGES = re.compile(rb"(?m)^From \S+ .*\d:\d\d.*\n(?=[\w-]+:)")
_LONGEST_STUB = 60
_MOST_HEADER_BYTES = 2**20


def read(file: InputFile) -> list[Article]:
    """One message. Its attachments are not read."""
    article = _message(_data(file), unread := list[Message]())
    if unread and not article.body.strip():
        raise InputError("the message has no text; save its attachments and give those")
    _warn_of(unread, file)
    return [article]


def read_mailbox(file: InputFile) -> list[Article]:
    """An article for each message of an mbox."""
    articles, unread = [], list[Message]()
    for number, data in enumerate(filter(None, _BETWEEN_MESSAGES.split(_data(file))), start=1):
        try:
            articles.append(_message(re.sub(rb"(?m)^>(>*From )", rb"\1", data), unread))
        except InputError as error:
            logger.warning("Skipped %s, message %d: %s", file.name, number, error)
    _warn_of(unread, file)
    return articles


def _warn_of(unread: list[Message], file: InputFile) -> None:
    if unread:
        logger.warning("%s: its %d attachments are not read.", file.name, len(unread))


def _data(file: InputFile) -> bytes:
    data = file.data(LARGEST_PACKAGE)
    if b"\0" in data[:8]:  # an editor saved it as UTF-16
        data = decode(data).encode()
    return re.sub(rb"\r\n?", b"\n", data.removeprefix(b"\xef\xbb\xbf").lstrip())


def _message(data: bytes, unread: list[Message]) -> Article:
    # A space after "=" would hide a soft break. In flowed text, a space is one.
    if not re.search(rb"(?i)format=\"?flowed", data):
        data = b"\n".join(line.rstrip() for line in data.split(b"\n"))
    if len(data) > _MOST_HEADER_BYTES and b"\n\n" not in data[:_MOST_HEADER_BYTES]:
        raise InputError(f"its headers are over the limit of {_MOST_HEADER_BYTES >> 20} MB")
    try:
        message = email.message_from_bytes(
            re.sub(rb"\n +\n", b"\n\n", data), policy=email.policy.default
        )
        blocks = list(_blocks(message, unread))
        subject, date = str(message.get("subject", "")).strip(), message.get("date")
    except (LookupError, RecursionError) as error:
        raise InputError(f"the message cannot be decoded ({error!s:.120})") from None
    if sum(block.text.count("\n") for block in blocks) > MOST_LINES:
        raise InputError(f"over the limit of {MOST_LINES:,} lines")
    language = str(message.get("content-language", "")) or None
    # Only a newsletter, which has headings, has a headline below its subject.
    has_headline = any(block.type is BlockType.HEADING for block in blocks)
    blocks = own_words(blocks, subject)
    return Article(blocks, date and str(date), subject, language, has_headline=has_headline)


def _blocks(part: Any, unread: list[Message]) -> Iterator[Block]:
    """Apple Mail cuts a message into parts at each picture."""
    kind = part.get_content_type()
    if kind == "message/rfc822":
        yield Block(FORWARDED)
        yield from _blocks(part.get_payload(0), unread)
    elif kind == "multipart/alternative":
        versions = sorted(part.iter_parts(), key=lambda p: p.get_content_type() != "text/plain")
        found = [list(_blocks(version, unread)) for version in versions] or [[]]
        # A plain part may be empty, or only say where to see the real one. It cannot strike out.
        words = prose_of(found[0]).lower().split()
        is_stub = len(words) < _LONGEST_STUB and (not words or "html" in " ".join(words))
        is_struck = any(
            re.search(rb"<(?:s|strike|del)>|line-through", v.get_payload(decode=True) or b"")
            for v in versions[1:]
        )
        yield from max(found, key=lambda own: len(prose_of(own))) if is_stub else found[-is_struck]
    elif part.is_multipart():
        for each in part.iter_parts():
            yield from _blocks(each, unread)
    elif kind in ("text/plain", "text/html") and not part.is_attachment():
        payload = part.get_payload(decode=True)
        if len(payload) > LARGEST_FILE:
            raise InputError(f"its text is over the limit of {LARGEST_FILE >> 20} MB")
        text = decode(payload, charset_named(part.get_content_charset()))
        if kind == "text/html":
            check_tag_count(text.count("<"))
            yield from html_blocks(parse_html(text))
        elif str(part.get_param("format")).lower() == "flowed":
            yield from _flowed(text, str(part.get_param("delsp")).lower() == "yes")
        else:
            yield Block(text)
    else:
        unread.append(part)


def _flowed(text: str, deletes_space: bool) -> Iterator[Block]:
    """RFC 3676: a line that ends in a space runs on, and one that opens with it is no quote."""
    lines: list[tuple[int, list[str]]] = []
    runs_on = False
    for line in text.split("\n"):
        depth = len(line) - len(own := line.lstrip(">"))
        if not (runs_on and depth == lines[-1][0]):
            lines.append((depth, []))
        own = own.removeprefix(" ")
        runs_on = own.endswith(" ") and own != "-- "
        lines[-1][1].append(own[:-1] if runs_on and deletes_space else own)
    yield Block("\n".join("> " * depth + _unquoted("".join(parts)) for depth, parts in lines))


def _unquoted(line: str) -> str:
    """A zero-width space, which cleaning removes, keeps a line's own ">" from marking a quote."""
    return "\u200b" * line.startswith(">") + line
