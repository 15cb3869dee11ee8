"""The one reader of HTML, which pages, feeds, mail, Markdown, Word and rows all pass through."""

from __future__ import annotations

import html
import re
from typing import Any

from reorder_summary.errors import InputError, check_tag_count
from reorder_summary.text.blocks import Block, BlockType, notes, prose_of
from reorder_summary.text.characters import superscript
from reorder_summary.text.conventions import is_finished
from reorder_summary.text.split import at_separators

# Word's title outranks its first heading, and is given as `h0`.
_HEADINGS = {f"h{level}": level for level in range(7)}
_TYPES = {
    **dict.fromkeys(_HEADINGS, BlockType.HEADING),
    **dict.fromkeys(("li", "dt", "dd"), BlockType.ITEM),
    **dict.fromkeys("aside nav footer figure figcaption caption address".split(), BlockType.NOTE),
    "blockquote": BlockType.QUOTATION,
    "pre": BlockType.CODE,
}
_BLOCKS = frozenset(_TYPES).union(
    "p div hr ul ol dl table tr td th section article main header body center details summary "
    "form fieldset legend".split()
)
_NEVER_SHOWN = frozenset(
    "head title script style template noscript svg iframe object video audio select textarea "
    "annotation annotation-xml rt rp".split()
)
_HIDDEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.IGNORECASE
)
_SYMBOL_FONT = r"font-family\s*:\s*[\"']?Symbol\b"
_EFFECT = re.compile(rf"line-through|vertical-align\s*:\s*super|{_SYMBOL_FONT}")
_NOTE = re.compile(
    r"(?<!\S)(?:note|doc-(?:foot|end)notes?|footnotes?|(?:foot|end)note-\d+|[\w-]*-caption(?:-text)?"
    r"|caption(?:-text)?|[\w-]*credit|gmail_signature|moz-signature|Signature)(?!\S)"
)
_NOTE_LINK = re.compile(r"(?:foot|end)?note-?ref|^#_?(?:fn|ftn|cite_note)\W*\d", re.IGNORECASE)
_TABLE_OF_DATA = "(tr | */tr)[th or td[normalize-space()][2]]"
_LONGEST_LABEL, _FEWEST_WORDS_IN_A_CELL = 80, 3

_TAG = re.compile(r"<(?:!--|/?([A-Za-z][\w:-]*+)((?:\s[^<>]*+)?/?)>)?")
_ATTRIBUTE = re.compile(r"\s[\w:-]+ ?= ?\S|/$")
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z\d]{1,30}|#\d{1,6}|#x[\da-fA-F]{1,5});")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__(?=\w+ ))(?=\S)([^*_\n]{1,500}?)(?<=\S)\1(?![\w*])")
_STRUCK = re.compile(r"(?<![\w~])~~(?=\S)([^~\n]{1,500})(?<=\S)~~(?!~)")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(https?://[^\s()]{1,500}\)")


def parse_html(markup: str) -> Any:
    """The root of its tree, as lxml has it."""
    from lxml import etree
    from lxml.html import HTMLParser

    parser = HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, no_network=True
    )
    # Like a browser, read on past the end of the page.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", markup)
    root = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise InputError("its tags are nested too deeply")
    if root is None:
        return parser.makeelement("html")
    _apply_style_sheets(root)
    return root


def _apply_style_sheets(root: Any) -> None:
    """Google Docs and mail programs strike out and raise text by a class."""
    styles: dict[str, str] = {}
    for rule in "".join(sheet.text or "" for sheet in root.iter("style")).split("}"):
        selectors, _, declarations = rule.partition("{")
        if "{" not in declarations and (effects := _EFFECT.findall(declarations)):
            names = re.findall(r"(?:^|,)\s*+(?:span)?\.([\w-]++)\s*+(?=,|$)", selectors)
            styles |= dict.fromkeys(names, ";".join(effects))
    for span in root.iter("span") if styles else ():
        own = [styles[name] for name in span.get("class", "").split() if name in styles]
        span.set("style", ";".join([*own, span.get("style", "")]))


def html_blocks(root: Any) -> list[Block]:
    """What a browser would show. What the markup calls a note, or strikes out, is set aside."""
    from lxml import etree

    blocks: list[Block] = []
    parts: list[str] = []
    within = [(Block(""), False)]

    def end_block() -> None:
        if parts:
            blocks.extend(_finished("".join(parts), *within[-1]))
            parts.clear()

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if event == "end":
            if tag in _BLOCKS:
                end_block()
                within.pop()
            text = "\u201d" * (tag == "q") + (element.tail or "")
        else:
            if tag in _BLOCKS:
                end_block()
                within.append(_context(element, *within[-1]))
            text = _in_place_of(element, parts[-1] if parts else "", blocks)
            if text is None:
                text = "\u201c" * (tag == "q") + (element.text or "")
            else:
                walk.skip_subtree()
                if text:  # trafilatura, which reads a page next, must find the same words
                    element.clear(keep_tail=True)
                    element.tag, element.text = "font", text
            parts += ["\n"] * (tag == "br")
        # A line end is only a space, wherever an editor happened to wrap.
        if text:
            parts.append(text if within[-1][0].type is BlockType.CODE else text.replace("\n", " "))
    end_block()
    return blocks


def _context(element: Any, outer: Block, in_table: bool) -> tuple[Block, bool]:
    """The type of the text within an element, and whether it is in a table of data."""
    tag, own = element.tag, _TYPES.get(element.tag, outer.type)
    if tag == "table":
        in_table = bool(element.xpath(_TABLE_OF_DATA))
    if tag == "figure" and element.find("blockquote") is not None:
        own = outer.type
    if outer.type is BlockType.NOTE or _is_note(element):
        return Block("", BlockType.NOTE), in_table
    depth = outer.level * (outer.type is BlockType.QUOTATION)
    is_reply = element.get("type") == "cite" or "_quote" in element.get("class", "")
    if depth := depth + (tag == "blockquote" and is_reply):
        return Block("", BlockType.QUOTATION, depth), in_table
    return Block("", own, _HEADINGS.get(tag, outer.level)), in_table


def _is_note(element: Any) -> bool:
    # A box of the class "note" is a part of the text.
    names = f"{element.get('class', '')} {element.get('id', '')}".split()
    names = [name for name in names if name != "note"] + element.get("role", "").split()
    return bool(names and _NOTE.search(" ".join(names)))


def _in_place_of(element: Any, before: str, blocks: list[Block]) -> str | None:
    """What stands for the whole of an element, or None if it is read as any other is."""
    tag, style = element.tag, element.get("style", "")
    is_hidden = element.get("hidden") not in (None, "until-found") or _HIDDEN.search(style)
    if tag in _NEVER_SHOWN or (is_hidden and tag not in ("html", "body")):
        return ""
    # A class is only a hint, so it takes no words out of a sentence.
    is_apart = not before.strip() or is_finished(before.rstrip())
    is_caption = tag == "span" and is_apart and _is_note(element) and not _goes_on(element)
    if tag in ("s", "del", "strike") or "line-through" in style or is_caption:
        blocks += notes([_text_of(element)])
        return ""
    if tag == "a" and any(map(_NOTE_LINK.search, element.values())):
        return "" if len(_text_of(element)) < 6 else None
    if tag == "sup" or "vertical-align:super" in style.replace(" ", ""):
        is_link = element.find(".//a") is not None or element.getparent().tag == "a"
        raised = "".join(element.itertext())
        return superscript(raised, "." if is_link else before, element.tail or "")
    if element.get("face") == "Symbol" or (style and re.search(_SYMBOL_FONT, style)):
        return _in_greek("".join(element.itertext())) if tag in ("font", "span") else None
    return None


def _in_greek(text: str) -> str:
    """The Symbol font draws "m" as the letter mu, so "50 mg" in it are micrograms."""
    from mammoth.docx.dingbats import dingbats

    return "".join(chr(dingbats.get(("Symbol", ord(each)), ord(each))) for each in text)


def _goes_on(element: Any) -> bool:
    return bool(re.match(r"\s*[,;]", after := element.tail or "") or after.lstrip()[:1].islower())


def _text_of(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def _finished(text: str, kind: Block, in_table: bool) -> list[Block]:
    if kind.type is BlockType.CODE:
        return [kind.with_text(text)] * bool(text.strip())
    text = "\n".join(" ".join(line.split()) for line in text.split("\n")).strip()
    is_sentence = is_finished(text) and text.count(" ") + 1 >= _FEWEST_WORDS_IN_A_CELL
    if in_table and kind.is_prose and not is_sentence and len(text) <= _LONGEST_LABEL:
        return notes([text])
    return [kind.with_text(text)] * bool(text)


def with_only_real_tags(text: str) -> str:
    """Escape each "<" that opens no tag, as in `x<y`, `List<String>` or "a <table> element"."""
    closed = set(re.findall(r"</([a-z][\w:-]*+)\s*>", text.lower()))
    last_comment_end = text.rfind("-->")

    def escaped(tag: re.Match[str]) -> str:
        name, before = (tag[1] or "").lower(), text[max(tag.start() - 2, 0) : tag.start()]
        # Some tags need no end, but prose that names one has it in mid-sentence.
        is_bare = name in _BLOCKS and not re.fullmatch(r"[\w,] ", before)
        is_real = name in closed or name == "br" or is_bare or _ATTRIBUTE.search(tag[2] or "")
        is_comment = tag[0] == "<!--" and tag.start() < last_comment_end
        return tag[0] if is_real or is_comment else f"&lt;{tag[0][1:]}"

    return _TAG.sub(escaped, text)


def field_blocks(text: str) -> list[Block]:
    """Read a field of a row or a feed, which may be plain or hold some HTML or Markdown."""
    text = _LINK.sub(r"\1", _EMPHASIS.sub(r"\2", at_separators(text)))
    text = _STRUCK.sub(r"<del>\1</del>", text) if "~~" in text else text
    markup = with_only_real_tags(text) if "<" in text else ""
    if "<" not in markup:
        return [Block(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))]
    check_tag_count(markup.count("<"))
    # Where no tag lays the text out, its own line ends do. A blank line always ends a paragraph.
    is_laid_out = re.search(r"(?i)<(?:p|br|div|li)\b", markup)
    markup = re.sub(
        r"\n[ \t]*\n" if is_laid_out else r"\n", lambda f: "<br>" * f[0].count("\n"), markup
    )
    # Only a whole entity is one: "R&D" and "?a=1&copy=2" are text.
    markup = re.sub(r"&(?!#?\w+;)", "&amp;", markup).replace("&AMP;", "&amp;")
    return html_blocks(parse_html(f"<div>{markup}"))


def field_text(text: str) -> str:
    """The prose and the headings of a field, without markup."""
    return prose_of(
        Block(block.text) if block.type is BlockType.HEADING else block
        for block in field_blocks(text)
    )
