"""Read the body of an e-mail, without what it quotes and without its signature."""

from __future__ import annotations

import email
import email.policy
import io
import logging
import re

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE, LARGEST_PACKAGE, check_tag_count
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile, decode

logger = logging.getLogger(__name__)

_SIGNATURE = re.compile(r"^-- ?$", re.MULTILINE)
_QUOTED = re.compile(r"^(?:On .{5,200} wrote:\n+(?=>)|>.*\n?)", re.MULTILINE)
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
        part = message.get_body(("plain", "html"))
        attached = sum(1 for _ in message.iter_attachments())
        subject, date = str(message.get("subject", "")), message.get("date")
        if part is None:
            raise InputError("the message has no text; save its attachments and give those")
        payload = part.get_payload(decode=True)
        assert isinstance(payload, bytes)
        if len(payload) > LARGEST_FILE:
            raise InputError(f"its text is over the limit of {LARGEST_FILE >> 20} MB")
        is_declared = part.get_content_charset() not in (None, "us-ascii", "utf-8")
        text = part.get_content() if is_declared else decode(payload)
    except (LookupError, RecursionError) as error:
        raise InputError(f"the message cannot be decoded ({error!s:.120})") from None
    if attached:
        logger.warning("%s: its %d attachments are not read.", file.name, attached)
    if part.get_content_subtype() == "html":
        from reorder_summary.readers.formats.webpage import read_page

        check_tag_count(text.count("<"))
        text = read_page(f"<html>{text}</html>" if "<html" not in text.lower() else text).body
    own, *signature = _SIGNATURE.split(text, maxsplit=1)
    # A message that only passes on a quotation is that quotation.
    body = _QUOTED.sub("", own).strip() or re.sub(r"(?m)^>+ ?", "", own)
    headings = filter(None, map(str.strip, [subject, *signature, *_QUOTED.findall(own)]))
    return [Article(body, date and str(date), tuple(headings), title=subject.strip())]
