"""A baseline of your own, for `--reorderer examples.research.longest_first:order`."""

from collections.abc import Sequence

from reorder_summary import Sentence


def order(sentences: Sequence[Sentence]) -> list[int]:
    return sorted(range(len(sentences)), key=lambda index: -len(sentences[index].text))
