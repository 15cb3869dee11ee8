from unittest.mock import patch

import pytest

from reorder_summary import Document, InputError, read_documents
from reorder_summary.collection import terms
from reorder_summary.collection.articles import Collection
from reorder_summary.languages.known import DEFAULT_LANGUAGE


def test_one_run_analyses_the_articles_once(run, articles, tmp_path):
    sentences = sum(len(document.sentences) for document in read_documents(articles))
    with (
        patch.object(DEFAULT_LANGUAGE, "people", wraps=DEFAULT_LANGUAGE.people) as people,
        patch.object(terms, "tokens", wraps=terms.tokens) as tokens,
    ):
        options = ["--query", "repairs", "--polish", "--no-score", "--report", tmp_path / "a.html"]
        assert run(articles, *options).exit_code == 0
    assert people.call_count == 1
    # The query, and the shortlist without its names, are not the articles' own texts.
    assert sentences <= tokens.call_count < 2 * sentences


def test_other_texts_share_the_articles_stems_and_are_not_kept():
    found = Collection.of_sentences(["Bridges closed."]).terms
    texts = ["Bridges closed.", "A bridge opened.", "Opening ferries."]
    expected = [[1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 1, 1]]
    assert found.counts(texts).toarray().tolist() == expected
    assert found.counts(["Owls.", "Hens."]).toarray().tolist() == [[1, 0], [0, 1]]


def test_articles_are_indexed_by_date_and_offered_as_given():
    late, early = (
        Document.from_text("B. C.", date="2025-02-01"),
        Document.from_text("A.", date="2025-01-01"),
    )
    index = Collection([late, early]).index
    assert index.texts[0] == "A."
    assert [index.texts[row] for row in index.rows_as_given()][-1] == "A."


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="unknown language 'xx'; choose from ar, bg"):
        Collection([Document(Document.from_text("It rained.").sentences, language="xx")])
