"""Fit the editor's weights for news in a language that has no judge.

python -m benchmarks.recipes.editor_no_judge DATA

It reads a sample of the English labels with only what every language has: stems and stop words.
"""

from __future__ import annotations

import logging
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.article_pool import is_held_out
from benchmarks.editor_labels import Labels
from benchmarks.kind_cases import NO_JUDGE
from benchmarks.pick_cases import Example, example_of
from benchmarks.recipes.editor_network import Recipe
from benchmarks.recipes.editor_pick import fit_editor, labelled_rows
from reorder_summary.collection import articles
from reorder_summary.editor.network import EDITOR_FOLDER

SAMPLED = {"picks": 450, "orders": 120, "sound": 160}
RECIPE = Recipe(hidden=64, epochs=10)
SETTINGS = {"caution": 1.5, "content": 1.0, "favour": 2.5, "ruled_out": 1.0}


def read_examples(labels: Labels) -> Iterator[tuple[str, Example]]:
    """Each with the name of the weights that it is for."""
    rows = [each for each in labelled_rows(labels) if not is_held_out(each[1]["cluster"])]
    with patch.object(articles, "find_language", lambda _: NO_JUDGE):
        for source, count in SAMPLED.items():
            own = [row for name, row in rows if name == source]
            for row in random.Random(0).sample(own, count):
                collection = articles.Collection(row["documents"])
                yield from (("pick", each) for each in example_of(source, row, collection))
                if source != "picks":
                    yield from (("cut", each) for each in example_of(source, row, None))


def main(data: Path) -> None:
    logging.disable(logging.WARNING)
    examples = list(read_examples(Labels(data)))
    for name in ("pick", "cut"):
        network = fit_editor(
            [example for use, example in examples if use == name], RECIPE, SETTINGS
        )
        network.save(EDITOR_FOLDER / f"{name}-no-judge.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
