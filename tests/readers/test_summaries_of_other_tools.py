"""The forms in which other summarisers and corpora give their sentences."""

import csv
import json

import pytest

from reorder_summary import load_reorderer, read_documents, split_sentences

CASED = [
    "Forty families spent the night in a sports hall.",
    "The River Ouzel burst its banks at Calder in May.",
    "Engineers say the old flood wall must be raised.",
]
TOKENISED = [f"{sentence[:-1]} ." for sentence in CASED]
LOWER = [sentence.lower() for sentence in TOKENISED]
BARE = [sentence[:-1] for sentence in CASED]


@pytest.fixture
def sentences_of(run):
    def read(*args, row=None):
        stdin = row and json.dumps(row) + "\n"
        result = run("reorder", *args, "--reorderer", "original", stdin=stdin)
        return json.loads(result.stdout)["sentences"]

    return read


@pytest.mark.parametrize("sentences", [CASED, TOKENISED, LOWER, BARE])
@pytest.mark.parametrize("joint", ["<q>", " <q> ", "<n>", " <n> ", "\n", "<S_SEP>", " [X_SEP] "])
def test_sentences_with_a_mark_between_them(sentences_of, sentences, joint):
    assert split_sentences(joint.join(sentences)) == sentences
    assert sentences_of(row={"text": joint.join(sentences)}) == sentences


@pytest.mark.parametrize("tag", ["t", "s"])
def test_sentences_in_tags(sentences_of, tag):
    text = " ".join(f"<{tag}> {sentence} </{tag}>" for sentence in LOWER)
    assert sentences_of(row={"text": text}) == LOWER


@pytest.mark.parametrize("sentences", [TOKENISED, LOWER])
def test_a_stop_that_stands_alone_ends_a_sentence(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_row_with_an_article_and_highlights_gives_the_highlights(sentences_of):
    lines = [*BARE[:2], TOKENISED[2]]
    row = {"article": "It rained. It froze.", "highlights": "\n".join(lines)}
    assert sentences_of(row=row) == lines


def test_a_story_file_gives_its_highlights(run, tmp_path):
    (tmp_path / "a.story").write_text("\n\n@highlight\n\n".join(["It rained. It froze.", *BARE]))
    result = run("reorder", tmp_path / "a.story", "--reorderer", "original")
    assert result.stdout.splitlines() == BARE


def test_a_wrapped_sentence_is_not_taken_for_lines():
    text = (
        "Forty families have spent a second night in the sports hall beside the River\n"
        "Ouzel, where the water has risen by two feet since Friday, the Calder Flood\n"
        "Committee said on Sunday."
    )
    assert split_sentences(text) == [text.replace("\n", " ")]


@pytest.mark.parametrize("printed", [str, json.dumps])
def test_a_list_in_a_cell(sentences_of, tmp_path, printed):
    with (path := tmp_path / "picked.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "summary"], ["a", printed(CASED)]])
    assert sentences_of(path) == CASED


def test_a_document_may_be_a_list_of_sentences():
    ordered = load_reorderer("position").reorder([CASED[2], CASED[0]], documents=[CASED])
    assert list(ordered.sentences) == [CASED[0], CASED[2]]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_long_list_of_bullets_is_no_paragraph(tmp_path, name):
    items = [f"Crate {n} holds the minutes of the harbour board for that year" for n in range(3500)]
    (tmp_path / name).write_text("".join(f"- {item}\n" for item in items))
    assert list(map(str, read_documents(tmp_path)[0].sentences)) == items
