import math
from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from reorder_summary import InputError, read_documents
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.summarize import baselines
from reorder_summary.summarize.rankers import RANKERS, find_summarizer


@pytest.fixture(scope="module")
def texts(articles):
    found = [s.text for document in read_documents(articles) for s in document.sentences]
    # Puts one stem in over half of the sentences, where BM25 changes its formula.
    return [f"{text} Zebra" if index % 3 else text for index, text in enumerate(found)]


def candidates(texts):
    return Candidates(Collection.of_sentences(texts))


def bags(texts):
    rows = [
        Counter({t: n for t, n in enumerate(row) if n})
        for row in candidates(texts).counts.toarray()
    ]
    return rows, Counter(term for row in rows for term in row)


def networkx_pagerank(size, weight):
    graph = nx.empty_graph(size)
    graph.add_weighted_edges_from(
        (i, j, weight(i, j)) for i, j in combinations(range(size), 2) if weight(i, j)
    )
    return list(nx.pagerank(graph, alpha=0.85, tol=1e-13, max_iter=500).values())


def test_terms_are_stemmed_content_words():
    assert candidates(["The bridges closed", "a bridge, a BRIDGE"]).counts.toarray().tolist() == [
        [1, 1],
        [2, 0],
    ]


def test_textrank_matches_the_formula_written_out(texts):
    rows, frequency = bags(texts)
    size, mean_length = len(rows), np.mean([row.total() for row in rows])
    raw = {t: math.log((size - n + 0.5) / (n + 0.5)) for t, n in frequency.items()}
    idf = {t: v if v > 0 else 0.25 * np.mean(list(raw.values())) for t, v in raw.items()}

    def bm25(query, row):
        norm = 1.2 * (0.25 + 0.75 * row.total() / mean_length)
        return sum(n * idf[t] * row[t] * 2.2 / (row[t] + norm) for t, n in query.items())

    expected = networkx_pagerank(size, lambda i, j: bm25(rows[i], rows[j]) + bm25(rows[j], rows[i]))
    assert find_summarizer("textrank").rank(candidates(texts)) == pytest.approx(expected, abs=1e-8)


def test_lexrank_matches_the_formula_written_out(texts, monkeypatch):
    monkeypatch.setattr(baselines, "_BLOCK_PAIRS", 250)
    rows, frequency = bags(texts)
    size = len(rows)
    vectors = [{t: n * math.log((size + 1) / frequency[t]) for t, n in r.items()} for r in rows]

    def linked(i, j):
        dot = sum(value * vectors[j].get(t, 0) for t, value in vectors[i].items())
        return float(
            dot > 0.1 * math.hypot(*vectors[i].values()) * math.hypot(*vectors[j].values())
        )

    assert find_summarizer("lexrank").rank(candidates(texts)) == pytest.approx(
        networkx_pagerank(size, linked), abs=1e-8
    )


@pytest.mark.parametrize("name", RANKERS)
def test_every_ranker_tells_sentences_apart(name, texts):
    assert len(set(find_summarizer(name).rank(candidates(texts)))) > 1


@pytest.mark.parametrize("name", RANKERS)
@pytest.mark.parametrize(
    "few", [["Owls hunt."], ["Owls hunt.", "Prices rose."], ["It is.", "So be it."], ["Go.", "Go."]]
)
def test_a_graph_without_edges_gives_finite_scores(name, few):
    assert np.isfinite(find_summarizer(name).rank(candidates(few))).tolist() == [True] * len(few)


def test_names():
    assert find_summarizer("sumy:lex-rank").rank is find_summarizer("sumy:lexrank").rank
    with pytest.raises(InputError, match=r"'sumy:nope'.*textrank, lexrank, lead, sumy:lexrank"):
        find_summarizer("sumy:nope")


def test_input_that_would_take_too_long_is_refused(monkeypatch):
    texts = [f"Rain fell on farm {number % 2}." for number in range(2001)]
    with pytest.raises(InputError, match="limit of 2,000 for sumy:lexrank"):
        find_summarizer("sumy:lexrank").rank(candidates(texts))
    monkeypatch.setattr(baselines, "MOST_EDGES", 1000)
    with pytest.raises(InputError, match="1,000 edges; use textrank"):
        find_summarizer("lexrank").rank(candidates(texts))
