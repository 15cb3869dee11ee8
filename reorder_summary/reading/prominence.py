"""How near a sentence is to what its articles are mainly about."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reorder_summary.collection.articles import Collection
from reorder_summary.reading.fitted import Features, Floats

# A scraped article may begin with a caption, so a few articles give several sentences each.
_FEWEST_LEADS, _MOST_LEADS, _DEEPEST_LEAD = 9, 16, 3
_COPY = 0.9


@dataclass(frozen=True)
class Leads:
    texts: list[str]
    meanings: Floats
    weights: Floats
    """Low for one that is not content."""


def lead_texts(collection: Collection) -> list[str]:
    """The articles' first sentences. Of many, those that are most like the whole."""
    depth = min(math.ceil(_FEWEST_LEADS / len(collection.articles)), _DEEPEST_LEAD)
    firsts = (s.text for article in collection.articles for s in article.sentences[:depth])
    cut = (text[collection.language.dateline_length(text) :] for text in firsts)
    texts = list(dict.fromkeys(cut))
    if len(texts) <= _MOST_LEADS:
        return texts
    typical = (collection.terms.weighted(texts) @ collection.terms.centre).round(9)
    return [texts[n] for n in np.sort(np.argsort(-typical, kind="stable")[:_MOST_LEADS])]


def prominence(
    texts: Sequence[str], meanings: Floats, leads: Leads, collection: Collection
) -> Features:
    terms = collection.terms
    own = terms.weighted(texts)
    by_words = (own @ terms.weighted(leads.texts).T).toarray()
    by_meaning = meanings @ leads.meanings.T
    # A lead is no witness for itself, nor are the copies of it that other papers ran.
    witnesses = leads.weights * (by_words < _COPY) + 1e-6
    witnesses /= witnesses.sum(axis=1, keepdims=True)
    others = leads.meanings @ leads.meanings.T * (1 - np.eye(len(leads.texts)))
    usual = (others @ leads.weights).sum() / max((len(others) - 1) * leads.weights.sum(), 1e-6)
    return {
        "like_all": own @ terms.centre,
        "like_leads_in_words": (np.sqrt(by_words) * witnesses).sum(axis=1),
        "like_leads": (by_meaning * witnesses).sum(axis=1) - usual,
        "like_nearest_lead": np.where(by_words < _COPY, by_meaning, 0).max(axis=1),
    }
