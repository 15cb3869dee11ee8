"""The recipes that cut ordered texts into training pairs."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise, product

from reorder_summary.reorder.base import Pair

Text = Sequence[str]
Example = tuple[Pair, bool]
"""Two segments, and whether they stand in their author's order."""
Recipe = Callable[[Sequence[Text], random.Random], Iterator[Example]]

SEGMENT_LENGTHS = (1, 2, 3)


def paper(texts: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """Shen and Baldwin's pairs: each segment and the same one a sentence later, both ways round."""
    for text, length in product(texts, SEGMENT_LENGTHS):
        for start in range(len(text) - length):
            first = " ".join(text[start : start + length])
            second = " ".join(text[start + 1 : start + 1 + length])
            yield (first, second), True
            yield (second, first), False


def single(texts: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """Neighbouring sentences, one way round."""
    for text in texts:
        for first, second in pairwise(text):
            yield _either_way(first, second, rng)


def touching(texts: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """Segments that meet without sharing a sentence, which would give the answer away."""
    for text in texts:
        for boundary in range(1, len(text)):
            # Short segments are cheaper, and nearer to the single sentences met at run time.
            before, after = rng.choices(SEGMENT_LENGTHS, weights=(3, 2, 1), k=2)
            first = " ".join(text[max(boundary - before, 0) : boundary])
            yield _either_way(first, " ".join(text[boundary : boundary + after]), rng)


def swapped(texts: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """Neighbouring sentences; the opening and closing pairs get a partner from another text."""
    # True neighbours can be ordered by the links between them, so they never teach what an opening
    # or an ending looks like. Distant sentences, which lack such links, need just that.
    for index, text in enumerate(texts):
        for first, second in rng.sample(list(pairwise(text)), min(2, len(text) - 1)):
            yield _either_way(first, second, rng)
        other = texts[index - 1]
        yield _either_way(text[0], rng.choice(other[1:]), rng)
        yield _either_way(rng.choice(other[:-1]), text[-1], rng)


def every_pair(texts: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """Every two sentences of a text, one way round."""
    for text in texts:
        for first, second in combinations(text, 2):
            yield _either_way(first, second, rng)


def near(texts: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """Two draws from all of a text's pairs, each in inverse proportion to its distance."""
    # Two sentences from the middle of a long text are most of its pairs, and mostly guesswork.
    for text in texts:
        pairs = list(combinations(range(len(text)), 2))
        for first, second in rng.choices(pairs, [1 / (b - a) for a, b in pairs], k=2):
            yield _either_way(text[first], text[second], rng)


def _either_way(first: str, second: str, rng: random.Random) -> Example:
    return ((first, second), True) if rng.random() < 0.5 else ((second, first), False)


RECIPES: dict[str, Recipe] = {
    "single": single,
    "swapped": swapped,
    "touching": touching,
    "paper": paper,
    "all": every_pair,
    "near": near,
}
# The first of a method's recipes is its default.
METHOD_RECIPES = {
    "adjonly": ("single", "swapped", "touching", "paper"),
    "allpairs": ("all", "near"),
}


def make_examples(texts: Sequence[Text], recipe: str, rng: random.Random) -> list[Example]:
    return list(RECIPES[recipe](texts, rng))
