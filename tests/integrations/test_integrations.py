import json
import subprocess
import sys
from functools import partial

import pytest
import spacy
from langchain_core.documents import Document
from spacy.tokens import Doc
from summa.summarizer import summarize
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.luhn import LuhnSummarizer

from reorder_summary import InputError, in_reading_order, read_documents
from reorder_summary.integrations.langchain import ReadingOrderTransformer


@pytest.fixture(scope="module")
def sentences(articles):
    return [s.text for document in read_documents(articles) for s in document.sentences]


def test_the_spacy_component_is_found_by_name_and_survives_saving(story, joint, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("reorder_summary")
    with pytest.raises(InputError, match="sentencizer"):
        nlp(" ".join(story))
    nlp.add_pipe("sentencizer", first=True)
    nlp.to_disk(tmp_path)
    doc = Doc(nlp.vocab).from_bytes(spacy.load(tmp_path)(" ".join(story[::-1])).to_bytes())
    assert [span.text for span in doc._.reordered] == joint.reorder(story).sentences != story[::-1]


def test_after_summa(sentences, joint):
    text = " ".join(sentences)
    picked = summarize(text, words=80, split=True)
    expected = joint.reorder(picked).sentences
    reordered = partial(in_reading_order, cautious=False)
    assert reordered(picked) == expected != picked
    assert reordered(summarize(text, words=80)) == "\n".join(expected)
    scored = summarize(text, words=80, split=True, scores=True)
    assert reordered(scored) == [(sentence, dict(scored)[sentence]) for sentence in expected]


def test_after_sumy(sentences, joint):
    class Words:
        to_words = staticmethod(str.split)

    document = ObjectDocumentModel([Paragraph([Sentence(text, Words) for text in sentences])])
    picked = LuhnSummarizer()(document, 4)
    expected = tuple(joint.reorder(picked).sentences)
    assert in_reading_order(picked, cautious=False) == expected != picked


def test_langchain_passages_come_back_whole(story, adjonly):
    passages = [
        Document(text, metadata={"source": "a", "date": f"2025-03-0{9 - n}", "start_index": 40 * n})
        for n, text in enumerate(story)
    ]
    by_model = ReadingOrderTransformer("adjonly").transform_documents(passages[::-1])
    assert [passage.page_content for passage in by_model] == adjonly.reorder(story).sentences
    assert ReadingOrderTransformer("chronological").transform_documents(passages) == passages[::-1]
    assert ReadingOrderTransformer("position").transform_documents(passages[::-1]) == passages


def test_dask_workers_match_one_process(root, adjonly):
    examples = root / "examples"
    printed = subprocess.check_output([sys.executable, examples / "on_dask.py"], text=True)
    rows = map(json.loads, (examples / "summaries.jsonl").read_text("utf-8").splitlines())
    assert printed.splitlines() == [str(adjonly.order(row["sentences"])) for row in rows]


def test_langchain_pages_and_lost_offsets():
    places = [
        {"page": 0, "start_index": 900},
        {"page": 1, "start_index": -1},
        {"page": 1, "start_index": 40},
    ]
    passages = [
        Document(f"Part {n}.", metadata={"source": "a.pdf", **at}) for n, at in enumerate(places)
    ]
    assert ReadingOrderTransformer("position").transform_documents(passages[::-1]) == passages
    lost = [Document("It rained.", metadata={"source": "a", "start_index": -1}), passages[0]]
    assert len(ReadingOrderTransformer().transform_documents(lost)) == 2


def test_each_integration_takes_the_articles(story):
    backwards = " ".join(story[::-1])
    assert in_reading_order(story, documents=[backwards]) == story[::-1]
    passages = list(map(Document, story))
    transformer = ReadingOrderTransformer(sources=[Document(backwards)])
    assert transformer.transform_documents(passages) == passages[::-1]
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("reorder_summary")
    doc = nlp.make_doc(" ".join(story))
    doc._.sources = [backwards]
    assert nlp(doc)._.reading_order == [3, 2, 1, 0]
