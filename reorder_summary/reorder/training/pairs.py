"""The recipes that cut an ordered text into training pairs."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from reorder_summary.reorder.base import Pair

Text = Sequence[str]
Example = tuple[Pair, bool]
"""Two segments, and whether they stand in their author's order."""
Recipe = Callable[[Text, random.Random], Iterator[Example]]

SEGMENT_LENGTHS = (1, 2, 3)


def paper(text: Text, rng: random.Random) -> Iterator[Example]:
    """Shen and Baldwin's pairs: each segment and the same one a sentence later, both ways round."""
    for length in SEGMENT_LENGTHS:
        for start in range(len(text) - length):
            first = " ".join(text[start : start + length])
            second = " ".join(text[start + 1 : start + 1 + length])
            yield (first, second), True
            yield (second, first), False


def single(text: Text, rng: random.Random) -> Iterator[Example]:
    """Neighbouring sentences, one way round."""
    for boundary in range(1, len(text)):
        yield _either_way(text[boundary - 1], text[boundary], rng)


def touching(text: Text, rng: random.Random) -> Iterator[Example]:
    """Segments that meet without sharing a sentence, which would give the answer away."""
    for boundary in range(1, len(text)):
        # Short segments are cheaper, and nearer to the single sentences met at run time.
        before, after = rng.choices(SEGMENT_LENGTHS, weights=(3, 2, 1), k=2)
        first = " ".join(text[max(boundary - before, 0) : boundary])
        yield _either_way(first, " ".join(text[boundary : boundary + after]), rng)


def every_pair(text: Text, rng: random.Random) -> Iterator[Example]:
    """Every two sentences of a text, one way round."""
    for first, second in combinations(text, 2):
        yield _either_way(first, second, rng)


def _either_way(first: str, second: str, rng: random.Random) -> Example:
    return ((first, second), True) if rng.random() < 0.5 else ((second, first), False)


RECIPES: dict[str, Recipe] = {
    "single": single,
    "touching": touching,
    "paper": paper,
    "all": every_pair,
}
# The first of a method's recipes is its default.
METHOD_RECIPES = {"adjonly": ("single", "touching", "paper"), "allpairs": ("all",)}


def make_examples(texts: Sequence[Text], recipe: str, rng: random.Random) -> list[Example]:
    return [example for text in texts for example in RECIPES[recipe](text, rng)]
