"""Read a Word file as it stands with its changes accepted. mammoth turns it into HTML."""

from __future__ import annotations

import io
import logging
import zipfile
from typing import Any

import mammoth
from lxml import etree

from reorder_summary.errors import LARGEST_FILE, LARGEST_PACKAGE, InputError, check_sentence_count
from reorder_summary.readers.assembly import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.markup import html_blocks, parse_html

logger = logging.getLogger(__name__)

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_IS_ON = "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
_STYLES = """
p[style-name='Title'] => h0:fresh
p[style-name='Subtitle'] => aside:fresh
p[style-name='caption'] => aside:fresh
p[style-name^='toc'] => aside:fresh
p[style-name='Source Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
br[type='page'] => br
br[type='column'] => br
"""
_EFFECTS = " | ".join(
    f"w:rPr/w:{effect}"
    for effect in "vanish strike dstrike vertAlign position rFonts[@w:ascii='Symbol']".split()
)
_MOST_BASES = 10
# mammoth reads whatever is within a `smartTag`. A `fldSimple` holds a cross-reference or a date.
_KNOWN_AS = {
    "dstrike": "strike",
    "cr": "br",
    "ptab": "tab",
    **dict.fromkeys(("fldSimple", "dir", "bdo", "ruby", "rubyBase"), "smartTag"),
}
# How the parts of an equation are written on one line.
_AROUND = {"den": "/{}", "sup": "^{}", "rad": "\u221a({})", "d": "({})"}


def read(file: InputFile) -> list[Article]:
    """The body, with its text boxes. Footnotes and struck-out words are set aside."""
    data = file.data(LARGEST_PACKAGE)
    if data.startswith(_COMPOUND_FILE):
        raise InputError("it is locked with a password, or an old .doc; save it as a plain .docx")
    try:
        converted = mammoth.convert_to_html(
            _prepared(zipfile.ZipFile(io.BytesIO(data))),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        )
    except InputError:
        raise
    except Exception as error:  # a damaged file fails in many ways
        raise InputError(f"not a Word file, or a damaged one ({error!s:.120})") from None
    if any("altChunk" in each.message for each in converted.messages):
        logger.warning("%s: a file within it is not read; save it again in Word.", file.name)
    return [Article(html_blocks(parse_html(converted.value)))]


def _prepared(package: zipfile.ZipFile) -> io.BytesIO:
    """A copy of its markup, without what mammoth would get wrong."""
    parts = [part for part in package.infolist() if part.filename.endswith((".xml", ".rels"))]
    # zipfile never unpacks more than a part declares.
    if sum(part.file_size for part in parts) > LARGEST_FILE:
        raise InputError(f"unpacked, it is over the limit of {LARGEST_FILE >> 20} MB of markup")
    parser = etree.XMLParser(resolve_entities=False)
    roots = {part.filename: etree.fromstring(package.read(part), parser) for part in parts}
    styles = _effects_of_styles(roots.get("word/styles.xml"))
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as written:
        for name, root in roots.items():
            check_sentence_count(len(_find(root, "//w:p[.//w:t]")))
            _apply(styles, root)
            _correct(root)
            written.writestr(name, etree.tostring(root))
    return copy


def _find(element: Any, path: str) -> list[Any]:
    """The strict format has a namespace of its own."""
    names = {} if element is None else element.nsmap.values()
    own = next(
        (name for name in names if name.endswith("/main") and "wordprocessingml" in name), ""
    )
    return list(element.xpath(path, namespaces={"w": own})) if own else []


def _effects_of_styles(root: Any) -> dict[str, list[Any]]:
    """What each style does to the meaning of its text. Its own effects come before its bases'."""
    styles = {"".join(_find(each, "@w:styleId")): each for each in _find(root, "w:style[w:rPr]")}
    own = {name: _find(style, _EFFECTS) for name, style in styles.items()}
    bases = {
        "".join(_find(each.getparent(), "@w:styleId")): "".join(each.values())
        for each in _find(root, "w:style/w:basedOn")
    }
    found = {}
    for name in {*own, *bases}:
        line = [name]
        while (base := bases.get(line[-1])) and len(line) < _MOST_BASES:
            line.append(base)
        if effects := [effect for each in line for effect in own.get(each, [])]:
            found[name] = effects
    return found


def _apply(styles: dict[str, list[Any]], root: Any) -> None:
    """mammoth sees only a run's own formatting, which outranks its style and its paragraph's."""
    for path, runs in (("//w:r/w:rPr/w:rStyle", "../.."), ("//w:p/w:pPr/w:pStyle", "../..//w:r")):
        for name in (name for name in _find(root, f"{path}/@w:val") if name in styles):
            for run in _find(name.getparent(), runs):
                if (own := run.find(tag := f"{run.tag}Pr")) is None:
                    run.insert(0, own := run.makeelement(tag))
                for effect in styles[name]:
                    if own.find(effect.tag) is None:
                        etree.SubElement(own, effect.tag, effect.attrib)


def _correct(root: Any) -> None:
    """mammoth shows hidden text, misses Symbol type, and drops all that it does not know."""
    # It is also slow to parse the hundreds of styles for tables, which it never uses.
    for unused in _find(root, "w:latentStyles | w:style[@w:type='table']"):
        root.remove(unused)
    for element in _find(root, f"//w:r[w:rPr/w:vanish{_IS_ON}]"):
        element.clear()
    # Word's "Raised" is by six half-points. Converters nudge whole lines by less.
    for raised in _find(root, "//w:r/w:rPr/w:position[@w:val >= 6]"):
        w = raised.tag.removesuffix("position")
        raised.tag = f"{w}vertAlign"
        raised.set(f"{w}val", "superscript")
    for unknown, known_tag in _KNOWN_AS.items():
        for element in _find(root, f"//w:{unknown}{_IS_ON}"):
            element.tag = element.tag.removesuffix(unknown) + known_tag
    for text in _find(root, "//w:r[w:rPr/w:rFonts/@w:ascii='Symbol']/w:t"):
        w = text.tag.removesuffix("t")
        for letter in text.text or "":
            known = {f"{w}font": "Symbol", f"{w}char": f"{ord(letter):04X}"}
            text.addprevious(text.makeelement(f"{w}sym", known))
        text.text = ""
    for equation in _find(root, "//w:*/*[local-name()='oMath' or local-name()='oMathPara']"):
        line, w = _on_one_line(equation), f"{{{etree.QName(root).namespace}}}"
        equation.clear()
        equation.tag = f"{w}r"
        etree.SubElement(equation, f"{w}t").text = line


def _on_one_line(part: Any) -> str:
    name = etree.QName(part).localname
    inner = (part.text or "") if name == "t" else "".join(map(_on_one_line, part.iterfind("*")))
    is_long = name in ("num", "den", "sup") and not inner.isalnum()
    return _AROUND.get(name, "{}").format(f"({inner})" if is_long else inner) if inner else ""
