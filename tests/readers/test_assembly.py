import docx
import pytest

from reorder_summary import Document, Section, read_documents

PARTS = [
    (1, "Bridge report"),
    (0, "A cargo ship struck the Marlow Bridge in thick fog. Nobody on board was hurt."),
    (2, "Causes"),
    (3, "The engine"),
    (0, "A clogged fuel filter stopped the engine shortly before dawn."),
    (0, "The crew dropped an anchor, but it dragged along the bed of the channel."),
    (2, "Repairs"),
    (0, "A cargo ship struck the Marlow Bridge in thick fog. Work on two piers begins in May."),
]


def as_markdown(path):
    path.write_text("\n\n".join(f"{'#' * level} {text}".strip() for level, text in PARTS))


def as_html(path):
    tags = ((f"h{level}" if level else "p", text) for level, text in PARTS)
    body = "".join(f"<{tag}>{text}</{tag}>" for tag, text in tags)
    path.write_text(f"<html><body><nav><h2>Menu</h2></nav><article>{body}</article></body></html>")


def as_word(path):
    document = docx.Document()
    for level, text in PARTS:
        document.add_paragraph(text, f"Heading {level}" if level else None)
    document.save(path)


@pytest.mark.parametrize(
    ("name", "write"), [("a.md", as_markdown), ("a.html", as_html), ("a.docx", as_word)]
)
def test_every_format_with_headings_gives_the_same_structure(name, write, tmp_path):
    write(tmp_path / name)
    (document,) = read_documents(tmp_path / name)
    assert (document.title, document.language, document.furniture) == ("Bridge report", "en", ())
    assert document.sections == (
        Section("Causes", 2, 2, 2),
        Section("The engine", 3, 2, 4),
        Section("Repairs", 2, 4, 6),
    )
    expected = [None, None, "The engine", "The engine", "Repairs", "Repairs"]
    assert [sentence.section for sentence in document.sentences] == expected
    assert list(map(len, document.paragraphs)) == [2, 1, 1, 2]
    assert document.headings == tuple(text for level, text in PARTS if level)


def test_the_first_of_several_equal_headings_is_no_title(tmp_path):
    (tmp_path / "a.md").write_text("# Causes\n\nIt was foggy.\n\n# Repairs\n\nThey begin in May.")
    (document,) = read_documents(tmp_path / "a.md")
    assert document.title is None
    assert [sentence.section for sentence in document.sentences] == ["Causes", "Repairs"]


def test_a_headline_a_byline_and_furniture_are_kept_apart(tmp_path):
    lines = ["Ship strikes bridge", "By Ann Lee", "It was foggy.", "ADVERTISEMENT", "It is shut."]
    (tmp_path / "a.txt").write_text("\n\n".join(lines))
    (document,) = read_documents(tmp_path / "a.txt")
    assert document.title == "Ship strikes bridge"
    assert (document.bylines, document.furniture) == (("By Ann Lee",), ("ADVERTISEMENT",))
    assert document.headings == ("Ship strikes bridge", "By Ann Lee", "ADVERTISEMENT")


def test_a_document_made_from_text_has_paragraphs():
    document = Document.from_text("It rained. It froze.\n\nIt thawed.", "notes", "2025-03-11")
    assert [(s.paragraph, s.position, s.source) for s in document.sentences] == [
        (0, 0, "notes"),
        (0, 1, "notes"),
        (1, 2, "notes"),
    ]
