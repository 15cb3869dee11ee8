"""Sort the sentences of many short texts into the points that they make, for and against."""

from __future__ import annotations

import hashlib

import numpy as np
from scipy import sparse

from reorder_summary.arrays import Flags, Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.terms import Numbers, unit_rows
from reorder_summary.editor.judge import Judge
from reorder_summary.summarize.opinions import TONES

# The judge reads this many different sentences. The meanings of the rest are estimated.
MOST_READ = 700
# The mean cosine within a point, once what the whole pile has in common is taken away.
ALIKE = 0.15
_BELONGS, _SAME = 0.375, 0.5
_ALIKE_IN_WORDS = 0.25
_RIDGE = 0.2
_AS_IF_MORE = 10
_BLOCK = 2048


def centred(meanings: Floats) -> Floats:
    """Of length 1. In a small pile, the mean is as much one point as it is the subject."""
    rest = meanings - meanings.sum(axis=0) / (len(meanings) + _AS_IF_MORE)
    return np.asarray(rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-9))


def clusters_of(vectors: Floats, least: float) -> Numbers:
    """By average linkage, numbered from 0."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(vectors) < 2:
        return np.zeros(len(vectors), np.intp)
    distances = np.maximum(1 - vectors @ vectors.T, 0)[np.triu_indices(len(vectors), 1)]
    return np.asarray(fcluster(linkage(distances, "average"), 1 - least, "distance") - 1, np.intp)


class Points:
    """Each attribute has an entry for each candidate."""

    sides: Numbers
    """Its likeliest tone, as a key of `TONES`."""
    numbers: Numbers
    """Its point."""
    sizes: Numbers
    """Roughly how many texts make that point."""
    typicality: Floats
    """How like its point's other sentences it is, or 0 if the judge has not read it."""

    def __init__(
        self,
        candidates: Candidates,
        judge: Judge,
        concepts: sparse.csr_array,
        promise: Floats,
        sides: Numbers,
    ) -> None:
        """`concepts` has a row for each candidate. The judge reads those with most `promise`."""
        texts, first, rows = np.unique(
            np.array(candidates.texts, object), return_index=True, return_inverse=True
        )
        language, read = candidates.language, _sample(texts.tolist(), promise[first])
        rarity = np.log((len(rows) + _AS_IF_MORE) / (concepts.sum(axis=0) + 1))
        words = unit_rows(sparse.csr_array(concepts[first].multiply(rarity)))
        if language.is_english:
            known = judge.assess(texts[read].tolist()).meanings
            meanings = _estimated(words, read, known)
            vectors, least = centred(meanings), ALIKE
        else:
            vectors, least = _in_words(candidates.vectors[first], read), _ALIKE_IN_WORDS
        self.sides = sides
        self.numbers = np.arange(len(rows)) + 3 * len(read)  # each is alone until it is placed
        self.typicality = np.zeros(len(rows))
        is_read = np.isin(rows, read)
        for side in TONES:
            members = np.flatnonzero(self.sides == side)
            if len(seeds := np.unique(rows[members[is_read[members]]])):
                offset = (side + 1) * len(read)
                self._place(members, rows[members], vectors, seeds, least, offset)
        self.typicality *= is_read
        self._vectors, self._rows = vectors, rows
        points = np.unique([self.numbers, candidates.articles], axis=1)[0]
        self.sizes = np.bincount(points)[self.numbers]

    def like(self, index: int) -> Flags:
        """The sentences of its point, and any that say much the same from another."""
        cosines = (self._vectors @ self._vectors[self._rows[index]])[self._rows]
        is_same = (cosines > _SAME) & (self.sides == self.sides[index])
        return np.asarray(is_same | (self.numbers == self.numbers[index]))

    def _place(
        self,
        members: Numbers,
        rows: Numbers,
        vectors: Floats,
        seeds: Numbers,
        least: float,
        offset: int,
    ) -> None:
        found = clusters_of(vectors[seeds], least)
        centres = np.array(
            [vectors[seeds[found == n]].mean(axis=0) for n in range(found.max() + 1)]
        )
        for start in range(0, len(members), _BLOCK):
            own, block = members[start : start + _BLOCK], rows[start : start + _BLOCK]
            likeness = vectors[block] @ centres.T
            at = np.minimum(np.searchsorted(seeds, block), len(seeds) - 1)
            is_seed = seeds[at] == block
            directions = likeness / np.maximum(np.linalg.norm(centres, axis=1), 1e-9)
            nearest = np.where(is_seed, found[at], directions.argmax(axis=1))
            cosines = directions[np.arange(len(own)), nearest]
            # One that is only loosely like the rest would swell the count.
            is_in = cosines >= _BELONGS
            self.numbers[own[is_in]] = nearest[is_in] + offset
            self.typicality[own] = np.maximum(cosines, 0.1)


def _sample(texts: list[str], promise: Floats) -> Numbers:
    """Half are the most promising, and half are arbitrary, so that rarer points are seen too."""
    ranking = np.argsort(-promise.round(9), kind="stable")
    best, rest = ranking[: MOST_READ // 2], ranking[MOST_READ // 2 :].tolist()
    rest.sort(key=lambda n: hashlib.sha256(texts[n].encode(errors="replace")).digest())
    return np.sort(np.array([*best, *rest[: MOST_READ // 2]], np.intp))


def _estimated(words: sparse.csr_array, read: Numbers, known: Floats) -> Floats:
    """By ridge regression from the words of the sentences that were read."""
    mean, seen = known.mean(axis=0), words[read]
    gram = (seen @ seen.T).toarray() + _RIDGE * np.eye(len(read))
    used = np.unique(seen.indices)
    weights = seen[:, used].T @ np.linalg.solve(gram, known - mean)
    meanings = words[:, used].astype(np.float32) @ weights.astype(np.float32) + mean.astype(
        np.float32
    )
    meanings[read] = known
    return np.asarray(meanings)


def _in_words(vectors: sparse.csr_array, read: Numbers) -> Floats:
    """Dense rows over the commonest stems, for a language that the judge cannot read."""
    common = np.argsort(-vectors[read].sum(axis=0), kind="stable")[:MOST_READ]
    return np.asarray(vectors[:, common].astype(np.float32).toarray())
