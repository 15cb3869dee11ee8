"""Read the body of an e-mail, without what it quotes and without its signature."""

from __future__ import annotations

import email
import email.policy
import io
import logging
import re
from collections.abc import Iterator
from email.message import Message
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE, LARGEST_PACKAGE, MOST_LINES, check_tag_count
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile, decode
from reorder_summary.readers.formats.fragments import without_footnote_marks
from reorder_summary.readers.formats.replies import FORWARDED, own_words

logger = logging.getLogger(__name__)

_NOT_THE_MESSAGE = (
    "//head | //style | //script | //nav | //footer | //figure | //*[@hidden]"
    " | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    " | //*[contains(@class, 'gmail_signature') and not(contains(@class, 'prefix'))]"
    " | //*[@id='Signature' or contains(@class, 'moz-signature')]"
)
_PARAGRAPHS = ("p", "li", "td", "table", "blockquote", "hr", "ul", "ol")
_LONGEST_STUB = 60
_MOST_HEADER_BYTES = 2**20


def read(file: InputFile) -> list[Article]:
    data = file.data(LARGEST_PACKAGE)
    if b"\0" in data[:8]:  # an editor saved it as UTF-16
        data = decode(data).encode()
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    # Editors change line ends, and a space after "=" would hide a soft break.
    data = b"".join(line.rstrip() + b"\n" for line in io.BytesIO(re.sub(rb"\r\n?", b"\n", data)))
    if len(data) > _MOST_HEADER_BYTES and b"\n\n" not in data[:_MOST_HEADER_BYTES]:
        raise InputError(f"its headers are over the limit of {_MOST_HEADER_BYTES >> 20} MB")
    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        unread: list[Message] = []
        text = "\n\n".join(_texts(message, unread))
        subject, date = str(message.get("subject", "")).strip(), message.get("date")
    except (LookupError, RecursionError) as error:
        raise InputError(f"the message cannot be decoded ({error!s:.120})") from None
    if unread and not text.strip():
        raise InputError("the message has no text; save its attachments and give those")
    if unread:
        logger.warning("%s: its %d attachments are not read.", file.name, len(unread))
    if text.count("\n") > MOST_LINES:
        raise InputError(f"over the limit of {MOST_LINES:,} lines")
    body, aside = own_words(text, subject)
    headings = tuple(filter(None, [subject, *aside]))
    language = str(message.get("content-language", "")) or None
    return [Article(body, date and str(date), headings, title=subject, language=language)]


def _texts(part: Any, unread: list[Message]) -> Iterator[str]:
    """Apple Mail cuts a message into parts at each picture."""
    kind = part.get_content_type()
    if kind == "message/rfc822":
        yield FORWARDED
        yield from _texts(part.get_payload(0), unread)
    elif kind == "multipart/alternative":
        versions = sorted(part.iter_parts(), key=lambda p: p.get_content_type() != "text/plain")
        texts = ["\n\n".join(_texts(version, unread)) for version in versions] or [""]
        # A plain part may be empty, or only say where to see the real one.
        is_stub = len(texts[0].split()) < _LONGEST_STUB and "html" in texts[0].lower()
        yield max(texts, key=len) if is_stub or not texts[0].strip() else texts[0]
    elif part.is_multipart():
        for each in part.iter_parts():
            yield from _texts(each, unread)
    elif kind in ("text/plain", "text/html") and not part.is_attachment():
        text = _decoded(part)
        yield _as_lines(text) if kind == "text/html" else text
    else:
        unread.append(part)


def _decoded(part: Any) -> str:
    payload = part.get_payload(decode=True)
    if len(payload) > LARGEST_FILE:
        raise InputError(f"its text is over the limit of {LARGEST_FILE >> 20} MB")
    is_declared = part.get_content_charset() not in (None, "us-ascii", "utf-8")
    return "\n".join((part.get_content() if is_declared else decode(payload)).splitlines())


def _as_lines(markup: str) -> str:
    """As a mail program would write its plain twin, with ">" before what is quoted."""
    import lxml.html

    check_tag_count(markup.count("<"))
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)
    markup = without_footnote_marks(" ".join(markup.split()))
    page = lxml.html.document_fromstring(f"<html>{markup}<p></p></html>".encode(), parser)
    for element in page.xpath(_NOT_THE_MESSAGE):
        element.drop_tree()
    return _written(page)


def _written(element: Any) -> str:
    inner = (element.text or "") + "".join(_written(each) + (each.tail or "") for each in element)
    inner = re.sub(r"\n[ \xa0]+", "\n", inner)
    is_reply = element.get("type") == "cite" or "quote" in element.get("class", "")
    if element.tag == "blockquote" and is_reply:
        return "\n" + re.sub(r"(?m)^", "> ", inner.strip()) + "\n"
    if re.fullmatch(r"h\d", str(element.tag)):
        return f"\n\n{'#' * int(element.tag[1])} {' '.join(inner.split())}\n\n"
    if element.tag == "tr" and element.find("th") is not None:  # as in a forward's header
        return "\n" + " ".join(inner.split())
    if element.tag in _PARAGRAPHS:
        return f"\n\n{inner.strip()}\n\n"
    return f"\n{inner.strip()}" if element.tag in ("br", "div") else inner
