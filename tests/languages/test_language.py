from reorder_summary import Document, Sentence, summarize_documents
from reorder_summary.collection.articles import Collection
from reorder_summary.languages.known import LANGUAGES
from reorder_summary.languages.language import Language
from reorder_summary.text.conventions import Conventions

GERMAN = Language("german", Conventions("de"), frozenset(("die", "der", "am")))


def document(*texts):
    return Document(tuple(map(Sentence, texts)), date="2025-03-11", language="de")


def test_a_language_brings_its_own_splitter_stemmer_and_stop_words(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "de", GERMAN)
    text = "Die Wahl findet am 3. Oktober statt. Die Wahlen enden."
    texts = GERMAN.sentences(text)
    assert texts == ["Die Wahl findet am 3. Oktober statt.", "Die Wahlen enden."]
    counts = Collection([document(*texts)]).terms.counts(texts).toarray()
    assert (counts.min(axis=0) > 0).sum() == 1, "they share the stem of Wahl, and no stop word"


def test_no_english_rule_reaches_another_language(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "de", GERMAN)
    text = "BONN (AP) -- But the council closed the bridge on Monday."
    english = summarize_documents([Document.from_text(text, date="2025-03-11")], polish=True)
    assert english.text == "The council closed the bridge on March 10, 2025."
    assert summarize_documents([document(text)], polish=True).text == text
