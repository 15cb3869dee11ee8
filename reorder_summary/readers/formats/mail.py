"""Read an e-mail, or a mailbox of them, without the earlier messages and the signatures.

mail-parser-reply knows how mail programs introduce those, in a dozen languages. Its patterns are
tried on single lines here, because its parser cuts a message off at any line that opens with
"Thanks," or a dash, and takes minutes over a long paragraph that opens with "On".
"""

from __future__ import annotations

import email
import email.policy
import logging
import re
from collections.abc import Iterator, Sequence
from email.message import Message
from itertools import dropwhile, groupby
from typing import Any

from mailparser_reply.constants import MAIL_LANGUAGES

from reorder_summary.errors import (
    LARGEST_FILE,
    LARGEST_PACKAGE,
    MOST_LINES,
    InputError,
    check_tag_count,
)
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.readers.assembly import Article
from reorder_summary.readers.files import InputFile, charset_named, decode
from reorder_summary.readers.markup import html_blocks, parse_html
from reorder_summary.text.blocks import (
    LIST_MARKER,
    WRAPPED_WIDTHS,
    Block,
    BlockType,
    notes,
    prose_of,
    runs_on,
)
from reorder_summary.text.conventions import is_finished, one_of

logger = logging.getLogger(__name__)

# `mailbox.mbox` needs a path, which a pipe or a gzipped file does not have.
_BETWEEN_MESSAGES = re.compile(rb"(?m)^From \S+ .*\d:\d\d.*\n(?=[\w-]+:)")
_LONGEST_STUB = 60
_MOST_HEADER_BYTES = 2**20

FORWARDED = "Begin forwarded message:"
_LONGEST_HEADER, _LONGEST_SIGNATURE_LINE, _MOST_SIGNATURE_LINES = 250, 100, 15
_MOST_FORWARDS = 20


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


def _in_any_language(kind: str, *more: str) -> str:
    found = (each.get(kind, []) for each in MAIL_LANGUAGES.values())
    patterns = [p for each in found for p in ([each] if isinstance(each, str) else each)]
    return "|".join(f"(?:{pattern})" for pattern in (*patterns, *more) if pattern)


_WROTE = one_of(_in_any_language("wrote_header", ".*escribió:", ".*escreveu:"))
_FIELD = re.compile(r"[* ]*[^\W\d][\w -]{0,15}\s?[:\uff1a][* ]?(?!//)")
_SENDER = one_of(
    r"[* ]*(?:from|von|de|da|van|fra|från|od|lähettäjä|feladó|kimden|\u043e\u0442) ?:[* ]"
)
_CLOSING = one_of(
    rf"(?:{_in_any_language('signatures')}"
    rf"|(?:(?:with|kind\w*|warm\w*|best|many|all|my|good) ){{0,3}}"
    r"(?:regards|wishes|thanks)|thank you|(?:all the )?best"
    r"|cheers|(?:yours )?(?:sincerely|faithfully|truly)|yours|warmly|take care|br)"
    r"(?:[,.!]?|,? (?-i:[A-Z])[\w.-]*(?: (?-i:[A-Z])[\w.-]*)?)"
)
_DEVICE = _in_any_language("sent_from", "Sent from (?:Outlook|Mail|Yahoo)", "Von meinem i")
# A device has a name with a capital, or is a phone. "Sent from my old address." is a sentence.
_SENT_FROM = one_of(rf"(?=.+(?:(?-i:[A-Z])|phone|mobile|[^.]$))(?:{_DEVICE})\S*(?: \S+){{0,4}}")
_GREETING = one_of(
    r"(?:hi|hello|hey|dear|good (?:morning|afternoon)|hallo|bonjour|hola)(?: [\w.]+){0,3} ?[,:!]?"
)
_CONTACT = re.compile(r"@\w|https?://|www\.|\d[\d ().-]{7,}\d| \| ")
_FORWARD_MARK = one_of(
    rf"{FORWARDED}|-+ ?(?:forwarded (?:message|by .*)|weitergeleitete nachricht|message transféré"
    r"|mensaje reenviado) ?-+|inicio del mensaje reenviado:"
    r"|anfang der weitergeleiteten nachricht:|début du message réexpédié ?:"
)
_REPLY_MARK = one_of(
    r"-{2,} ?(?:original message|ursprüngliche nachricht|message d'origine) ?-{2,}"
)
_FORWARD_SUBJECT = one_of(r"(?:\[[^\]]*\] ?)?(?:fwd?|wg|tr|rv|enc|i) ?:")
_REPLY_SUBJECT = one_of(r"(?:\[[^\]]*\] ?)?(?:res?|aw|sv|vs|antw|odp|ynt|r) ?:")
_SUBJECT = one_of(r"(?:subject|betreff|objet|asunto|assunto|oggetto|onderwerp) ?:[* ]*(.*)")
_PASSING_ON = one_of(r"\b(?:forwarding|fyi)\b")
# Yahoo and Samsung write a whole header on one line.
_RUN_TOGETHER = one_of(
    r"-{4,9} ?(?:forwarded|original) message ?-{4,9} ?from:.*"
    r"|(?<=[.!?])sent from my "
)
# What a mail program leaves in the plain text for a picture or a link.
_NOT_WORDS = re.compile(r"\[(?:cid|image):[^\]\n]{0,200}\]|(?<=\w)<(?:https?://|mailto:)[^<>\s]*>")
_FOREIGN_DISCLAIMER = one_of(
    r"(?:diese (?:e-mail|nachricht)|ce (?:message|courriel)|este (?:mensaje|correo)).{0,150}"
    r"(?:vertraulich|confiden)"
)
_NAME = re.compile(r"[-\u2013~]? ?[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2}")
# Three words or more, of which the last is in small letters, but not "The support team".
_NOT_A_NAME = re.compile(r"(?![Tt]he |[Yy]our )(?:[\w':-]+ ){2,}[a-z]+$")
_QUOTED = re.compile(r"^> ?")


def own_words(blocks: Sequence[Block], subject: str) -> list[Block]:
    """The message with any that it forwards. All else is made notes."""
    headings = {each.text: each for each in blocks if each.type is BlockType.HEADING}
    wrapped = [line for each in blocks if each.type is not BlockType.NOTE for line in _lines(each)]
    lines = [line.replace("\n", " ") for line in wrapped]
    as_written = dict(zip(lines, wrapped, strict=True))
    is_forward = bool(_FORWARD_SUBJECT.match(subject))
    bodies: list[str] = []
    aside: list[str] = []
    for _ in range(_MOST_FORWARDS):
        is_reply = bool(_REPLY_SUBJECT.match(subject))
        own, quoted, header, rest = _first_message(lines, is_reply)
        body, signature = _without_signature(own)
        bodies.append(body)
        aside += [*signature, *header]
        is_forward |= any(_FORWARD_MARK.fullmatch(_QUOTED.sub("", line)) for line in header)
        is_forward |= not is_reply and bool(_PASSING_ON.search(body))
        # A message with no words of its own only passes on what it quotes.
        if not (quoted or rest) or (body and not is_forward):
            aside += [*quoted, *rest]
            break
        lines = rest or quoted
        if all(line.startswith(">") for line in lines[:1]):
            lines = [_QUOTED.sub("", line) for line in lines]
        subject = next((f[1] for line in header if (f := _SUBJECT.search(line))), "")
        is_forward = bool(_FORWARD_SUBJECT.match(subject))
    else:
        bodies.append("\n".join(lines))
    # The wraps go back in, since they show which hyphens and line ends are real.
    bodies = [re.sub(".+", lambda line: as_written.get(line[0], line[0]), each) for each in bodies]
    paragraphs = (text for body in bodies for text in re.split(r"\n\n+", body) if text)
    found = [headings.get(text, Block(text)) for text in paragraphs]
    return found + notes(aside) + [each for each in blocks if each.type is BlockType.NOTE]


def _lines(block: Block) -> Iterator[str]:
    """As plain mail has them, each with its wraps, so that no guess takes part of a sentence."""
    text = _RUN_TOGETHER.sub(_on_its_own_lines, _NOT_WORDS.sub("", block.text))
    quote = "> " * block.level * (block.type is BlockType.QUOTATION)
    held, above, joint = list[str](), "", " " if quote else "\n"
    for line in (" ".join(line.split()) for line in text.splitlines()):
        if held and not _is_wrapped(above, line):
            yield (quote + joint.join(held)).strip()
            held = []
        held.append(above := line)
    yield from ((quote + joint.join(held)).strip(), quote.strip())


def _is_wrapped(above: str, line: str) -> bool:
    if not (above and line) or is_finished(above) or above.startswith(">"):
        return False
    is_full = (
        len(above) < WRAPPED_WIDTHS.stop
        and len(above) + len(line.split()[0]) >= WRAPPED_WIDTHS.start
    )
    if line[0] == ">":  # as in ">40%"
        return is_full and line[1:2].isdigit()
    if _FIELD.match(above) and _FIELD.match(line):
        return False
    is_long = len(above) > WRAPPED_WIDTHS.start / 2
    goes_on = runs_on(above, DEFAULT_LANGUAGE.conventions) or line[0].islower()
    is_apart = LIST_MARKER.match(line) or line.startswith(("--", "__")) or _SENDER.match(line)
    return (is_long and goes_on) or (is_full and not is_apart and not line.endswith(","))


def _on_its_own_lines(found: re.Match[str]) -> str:
    return "\n" + re.sub(r"(?=(?:From|To|Cc|Sent|Date|Subject): )", "\n", found[0])


def _first_message(
    lines: list[str], is_reply: bool
) -> tuple[list[str], list[str], list[str], list[str]]:
    """Its own lines, the quoted ones among them, the next message's header, and the rest."""
    own: list[str] = []
    quoted: list[str] = []
    at, cites = 0, False
    while at < len(lines):
        if not (quoted and lines[at].startswith(">")) and (
            size := _header_length(lines, at, is_reply)
        ):
            return own, quoted, lines[at : at + size], _after_blanks(lines[at + size :])
        if size := _attribution_length(lines, at):
            following = _after_blanks(lines[at + size : at + size + 4])
            if following and not following[0].startswith(">"):
                return own, quoted, lines[at : at + size], lines[at + size :]
            cites = False
        elif cites and lines[at].startswith(">"):
            own.append(lines[at].lstrip("> "))
        elif lines[at].startswith(">"):
            quoted.append(lines[at])
            own.append("")
        else:
            own.append(lines[at])
            # Outside a reply, a colon brings in something that the writer cites.
            if lines[at]:
                cites = lines[at].endswith(":") and not is_reply
        at += size or 1
    return own, quoted, [], []


def _after_blanks(lines: list[str]) -> list[str]:
    return lines[next((n for n, line in enumerate(lines) if line.strip("> ")), len(lines)) :]


def _header_length(lines: list[str], at: int, is_reply: bool) -> int:
    """Of a line such as "Original Message", with the From, To and Subject that go with it."""
    first = lines[at][:_LONGEST_HEADER]
    is_marked = bool(
        _FORWARD_MARK.fullmatch(_QUOTED.sub("", first)) or _REPLY_MARK.fullmatch(first)
    )
    # In a reply, a field with an address opens a header in whatever language.
    if not (
        is_marked or _SENDER.match(first) or (is_reply and "@" in first and _FIELD.match(first))
    ):
        return 0
    window = [_QUOTED.sub("", line)[:_LONGEST_HEADER] for line in lines[at : at + 30]]
    fields: list[int] = []
    for number in (n for n in range(is_marked, len(window)) if window[n]):
        line = window[number]
        is_rest = fields and window[number - 1] and "@" in line and not is_finished(line)
        # In HTML each field may be a block. But the message below may open with a label too.
        is_below = (
            fields and not window[number - 1] and (is_finished(line) or window[fields[0] + 1])
        )
        if is_below or not (_FIELD.match(line) or is_rest):
            break
        fields.append(number)
    if is_marked:
        return fields[-1] + 1 if len(fields) > 1 else 1
    # An itinerary has a From and a To as well.
    block = "\n".join(window[n] for n in fields)
    is_mail = "@" in block or (_SUBJECT.search(block) and not re.search(r":\W*\d", first))
    is_enough = (
        len(fields) > 1
        if _SENDER.match(first)
        else len(fields) > 3 and re.search(r"\d:\d\d", block)
    )
    return fields[-1] + 1 if is_mail and is_enough else 0


def _attribution_length(lines: list[str], at: int) -> int:
    """Of "On Monday, Jo wrote:", which may be wrapped."""
    for size in (1, 2, 3):
        own = lines[at : at + size]
        if not own[-1] or own[-1].startswith(">") or sum(map(len, own)) > _LONGEST_HEADER:
            break
        text = " ".join(own)
        if text.endswith(":"):
            is_quoted = any(line.startswith(">") for line in lines[at + size : at + size + 2])
            has_address = bool(re.search(r"@|\d:\d\d", text))
            is_usual = bool(_WROTE.fullmatch(text)) or (size == 1 and text.endswith(" wrote:"))
            is_one = (
                (is_quoted or has_address) if is_usual else is_quoted and has_address and size == 1
            )
            return size * is_one
        if is_finished(own[-1]):
            break
    return 0


def _without_signature(lines: list[str]) -> tuple[str, list[str]]:
    end = next((n for n in range(len(lines)) if _is_signature_mark(lines[n : n + 3])), len(lines))
    end = next((n for n in range(1, end) if _FOREIGN_DISCLAIMER.match(lines[n])), end)
    filled = [n for n in range(end) if lines[n].strip("_-= ")]
    left_out = {n for n in filled if _SENT_FROM.fullmatch(lines[n]) and not _runs_into(lines, n)}
    left_out |= {n for n in filled[:1] if _GREETING.fullmatch(lines[n])}
    filled = [n for n in filled if n not in left_out]
    left_out |= _sign_off(lines, filled) | _cards(lines, filled)
    body = "\n".join("" if n in left_out or lines[n] == "--" else lines[n] for n in range(end))
    return body.strip("\n_= "), [*(lines[n] for n in sorted(left_out)), *lines[end:]]


def _is_signature_mark(lines: list[str]) -> bool:
    """Two dashes may also be a rule between paragraphs."""
    return lines[0] == "--" and not (lines[1:2] == [""] and any(map(_is_prose, lines[2:])))


def _sign_off(lines: list[str], filled: list[int]) -> set[int]:
    """A closing such as "Regards", with the name and the titles under it, or a name alone."""
    closings = [n for n in filled[1:] if _CLOSING.fullmatch(lines[n][:_LONGEST_SIGNATURE_LINE])]
    # A narrow wrap may leave "Best" on a line of its own.
    closings = [n for n in closings if not _runs_into(lines, n)]
    below = [n for n in filled if closings and n > closings[-1]]
    size = next((k for k, n in enumerate(below) if _is_prose(lines[n])), len(below))
    is_list = any(LIST_MARKER.match(lines[n]) for n in below[1:size])
    is_afterthought = any(_NOT_A_NAME.match(lines[n]) for n in below[:1])
    found = set(closings)
    if size <= _MOST_SIGNATURE_LINES and not is_list and not is_afterthought:
        found.update(below[:size])
    if len(filled) > 1 and is_finished(lines[filled[-2]]) and _NAME.fullmatch(lines[filled[-1]]):
        found.add(filled[-1])
    return found


def _cards(lines: list[str], filled: list[int]) -> set[int]:
    """A run of lines near the end with a telephone number or an address, and no sentence."""

    def is_text(n: int) -> bool:
        line = lines[n]
        return _is_prose(line) or line.endswith(":") or bool(LIST_MARKER.match(line))

    runs = [list(run) for has_text, run in groupby(filled[1:], key=is_text) if not has_text]
    return {
        n
        for run in runs[-2:]
        if 1 < len(run) <= _MOST_SIGNATURE_LINES
        and any(_CONTACT.search(lines[n]) for n in run)
        and not lines[filled[filled.index(run[0]) - 1]].endswith(":")
        for n in dropwhile(lambda n: _NOT_A_NAME.match(lines[n]) or is_finished(lines[n]), run)
    }


def _runs_into(lines: list[str], at: int) -> bool:
    """Whether a sentence runs into this line from the one above, or on from it to the next."""
    above, below = lines[at - 1] if at else "", "".join(lines[at + 1 : at + 2])
    is_open = " " in above and above.split()[-1].islower() and not is_finished(above)
    runs_on = below[:1].islower() and (_is_prose(below) or is_finished(below))
    return (is_open and lines[at][0].islower()) or runs_on


def _is_prose(line: str) -> bool:
    small = sum(word[0].islower() for word in line.split())
    return len(line) > _LONGEST_SIGNATURE_LINE or small > 5 or (small > 1 and is_finished(line))
