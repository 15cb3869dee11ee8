"""Pick a summary's sentences, by any summariser."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

import numpy as np
from scipy import sparse

from reorder_summary.collection.articles import Collection
from reorder_summary.options import Options
from reorder_summary.reading.judge import Judge
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.concepts import Concepts, Content
from reorder_summary.summarize.query import relevance
from reorder_summary.summarize.rankers import Summarizer
from reorder_summary.summarize.search import pick_whole
from reorder_summary.summarize.selection import select
from reorder_summary.text.spans import find_spans
from reorder_summary.types import Sentence

QUERY_EMPHASIS = 8.0


def pick(
    collection: Collection, judge: Judge, summarizer: Summarizer, options: Options
) -> list[Sentence]:
    """The picked sentences in source order, each with its offsets in its article."""
    candidates = Candidates(collection, cut_datelines=options.standalone)
    relevant = relevance(candidates, options.query)
    emphasis = 1 + QUERY_EMPHASIS * relevant
    scores = summarizer.rank(candidates)
    if summarizer.covers:
        content = Concepts(candidates, scores).content(emphasis)
    else:
        offered = np.isfinite(scores)
        if options.standalone or options.query:
            lowest, spread = scores[offered].min(), np.ptp(scores[offered]) or 1.0
            scores = (0.1 + (scores - lowest) / spread) * emphasis
        if not options.standalone:
            return _with_spans(candidates, select(candidates, scores, options.budget))
        # Each sentence is its own concept, worth its score for each of its words.
        weights = np.where(offered, scores, 0) * [len(text.split()) for text in candidates.texts]
        content = Content(sparse.eye_array(len(scores), format="csr"), weights)
    return _with_spans(candidates, pick_whole(candidates, judge, content, relevant, options.budget))


def _with_spans(candidates: Candidates, picked: list[int]) -> list[Sentence]:
    located = []
    for number, members in groupby(picked, key=candidates.articles.__getitem__):
        chosen = {int(candidates.positions[n]): candidates.sentences[n] for n in members}
        article = candidates.collection.articles[number]
        texts = [chosen.get(n, s).text for n, s in enumerate(article.sentences[: max(chosen) + 1])]
        spans = list(find_spans(texts, article.text))
        for position, sentence in chosen.items():
            start, end = spans[position] or (None, None)
            located.append(replace(sentence, start=start, end=end))
    return located
