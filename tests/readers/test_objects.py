import datetime

import numpy as np
import pandas as pd
import pytest
from langchain_core.documents import Document as Passage

from reorder_summary import InputError, load_reorderer, read_documents, summarize_documents
from reorder_summary.readers.objects import as_documents

TEXTS = ["Snow closed the pass on Monday.", "Ploughs cleared a lane by noon."]
FRAME = pd.DataFrame({"Text": TEXTS, "date": pd.to_datetime(["2025-03-11", None])})


@pytest.mark.parametrize(
    "documents",
    [
        FRAME,
        FRAME.to_dict("records"),
        FRAME.to_dict("list"),
        [Passage(TEXTS[0], metadata={"date": "11 March 2025"}), Passage(TEXTS[1])],
    ],
)
def test_tables_and_mappings_give_their_rows(documents):
    found = summarize_documents(documents, ratio=1, reorderer="original").sentences
    assert [(s.text, s.date) for s in found] == [
        (TEXTS[0], datetime.date(2025, 3, 11)),
        (TEXTS[1], None),
    ]


def test_a_series_with_a_gap(caplog):
    summary = summarize_documents(
        pd.Series([TEXTS[0], np.nan, TEXTS[1]]), ratio=1, reorderer="original"
    )
    assert [(s.text, s.source) for s in summary.sentences] == [(TEXTS[0], "0"), (TEXTS[1], "2")]
    assert "document 1: it holds no text" in caplog.text


def test_a_frame_with_two_long_columns_names_them():
    frame = FRAME.rename(columns={"Text": "prose"})
    assert summarize_documents(frame, reorderer="original").text == " ".join(TEXTS)
    frame["reply"] = frame["prose"]
    with pytest.raises(InputError, match="has prose, date"):
        summarize_documents(frame)
    assert summarize_documents(frame, text_field="prose", reorderer="original").text == " ".join(
        TEXTS
    )


@pytest.mark.parametrize("positions", [[np.int64(4), np.int32(1), None], [4, 1, np.nan]])
def test_numpy_integers_and_gaps_as_positions(positions):
    rows = [{"text": text, "position": at} for text, at in zip("abc", positions, strict=True)]
    assert (
        load_reorderer("position").order(rows)
        == load_reorderer("position").order(pd.DataFrame(rows))
        == [1, 0, 2]
    )


@pytest.mark.parametrize(
    "summarizer", [lambda texts: [0.1, 0.9], lambda texts: texts[1:], lambda texts: [1]]
)
def test_a_function_as_the_summariser(summarizer):
    assert summarize_documents(TEXTS, summarizer=summarizer, sentences=1).text == TEXTS[1]


def test_a_function_that_returns_something_else():
    with pytest.raises(InputError, match="a number for each of the 2 sentences"):
        summarize_documents(TEXTS, summarizer=lambda texts: ["Not one of them."])


def test_an_articles_address_is_kept(tmp_path):
    address, text = "https://example.org/depot", "The depot closes. Staff move."
    feed = tmp_path / "news.rss"
    item = f"<item><link>{address}</link><description>{text}</description></item>"
    feed.write_text(f"<rss><channel>{item}</channel></rss>")
    loaded = Passage(text, metadata={"source": address})
    given = as_documents([{"text": text, "url": address}, {"text": text, "Link": address}, loaded])
    for document in [*given, *read_documents(feed)]:
        assert {document.url, *(sentence.url for sentence in document.sentences)} == {address}
    assert as_documents([{"text": text, "link": "see above"}])[0].url is None
