import random

import pytest
from langchain_core.documents import Document as Chunk

from reorder_summary import InputError, summarize_documents
from reorder_summary.readers.objects import as_documents

SENTENCES = [
    "The council approved a new crossing on Monday.",
    "The bridge will cost nine million pounds.",
    "Work starts in May, and will take two years.",
    "Residents have asked for one since the flood.",
]
TEXT = " ".join(SENTENCES)


def read(chunks):
    return [(s.page, s.text) for document in as_documents(chunks) for s in document.sentences]


@pytest.mark.parametrize("known", [{"source": "a.pdf", "page": 6}, {"source": "a.txt"}, {}])
@pytest.mark.parametrize("seed", range(3))
def test_overlapping_chunks_give_each_sentence_once_in_any_order(known, seed):
    chunks = [Chunk(TEXT[start : start + 70], metadata=known) for start in (0, 45, 90, 135)]
    random.Random(seed).shuffle(chunks)
    assert read(chunks) == [(7 if "page" in known else None, text) for text in SENTENCES]


def test_chunks_that_only_touch_are_joined_by_their_offsets():
    at = TEXT.index("million")
    parts = ((TEXT[at:], at), (TEXT[: at - 1], 0))
    chunks = [Chunk(text, metadata={"source": "a", "start_index": start}) for text, start in parts]
    assert [text for _, text in read(chunks)] == SENTENCES


@pytest.mark.parametrize(
    ("pages", "is_joined"), [((7, 2), False), ((2, 7), False), ((3, 2), False), ((2, 3), True)]
)
def test_a_sentence_runs_on_only_into_the_next_page(pages, is_joined):
    halves = ("The bridge will cost nine", "million pounds, they say.")
    chunks = [
        Chunk(text, metadata={"source": "a", "page": n})
        for text, n in zip(halves, pages, strict=True)
    ]
    apart = sorted(zip((n + 1 for n in pages), halves, strict=True))
    assert read(chunks) == ([(3, " ".join(halves))] if is_joined else apart)


def test_equal_texts_from_one_source_stay_apart():
    assert len(as_documents([Chunk("Great product, works.", metadata={"source": "shop"})] * 3)) == 3


@pytest.mark.parametrize("path", ["some/folder", "notes.txt", "C:\\docs\\news", "tests"])
def test_a_path_is_not_taken_for_a_text(root, monkeypatch, path):
    monkeypatch.chdir(root)
    with pytest.raises(InputError, match=r"use read_documents\(path\)"):
        summarize_documents([path])
    assert summarize_documents([path, SENTENCES[0]], reorderer="original").sentences


@pytest.mark.parametrize("rows", [({"row": 0}, {"row": 1}), ({"tags": ["a"]}, {"tags": ["b"]})])
def test_chunks_of_two_rows_of_one_file_are_not_spliced(rows):
    parts = (("The kettle is", 0), ("a danger to children.", 14))
    chunks = [
        Chunk(text, metadata={"source": "a.csv", "start_index": start, **row})
        for (text, start), row in zip(parts, rows, strict=True)
    ]
    assert [text for _, text in read(chunks)] == [text for text, _ in parts]


def test_offsets_into_two_texts_of_one_source_join_nothing():
    parts = (("The heater is", 0), ("The kettle is", 0), ("a danger to children.", 14))
    chunks = [Chunk(text, metadata={"source": "a", "start_index": start}) for text, start in parts]
    assert [text for _, text in read(chunks)] == [text for text, _ in parts]


def test_places_may_be_floats_and_pages_may_have_labels():
    parts = (("pounds, they say.", 3, 0), ("nine million", 2, 21), ("The bridge will cost", 2, 0))
    chunks = [
        Chunk(t, metadata={"source": "a", "page": n * 1.0, "page_label": n, "start_index": s * 1.0})
        for t, n, s in parts[::-1]
    ]
    assert read(chunks) == [(3, "The bridge will cost nine million pounds, they say.")]
