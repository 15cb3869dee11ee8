"""Count how many passages use each stem: python -m benchmarks.recipes.background DATA

Grouping weighs words by these counts. Every source allows commercial use.
"""

from __future__ import annotations

import gzip
import json
import sys
from collections import Counter
from pathlib import Path

from benchmarks.corpora import read_rows
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.text.words import split_words

SOURCES = ("wikinews-full", "wikipedia-more", "senate-press")
FEWEST_PASSAGES = 4


def main(data: Path) -> None:
    rows = [row for name in SOURCES for row in read_rows(data / f"passages/{name}.jsonl.gz")]
    users = Counter[str]()
    for row in rows:
        words = set(split_words(" ".join(row["sentences"]).lower())) - DEFAULT_LANGUAGE.stop_words
        users.update(set(DEFAULT_LANGUAGE.stems(list(words))))
    kept = {stem: count for stem, count in sorted(users.items()) if count >= FEWEST_PASSAGES}
    listing = json.dumps({"passages": len(rows), "stems": kept}, separators=(",", ":"))
    (MODELS_FOLDER / "background.json.gz").write_bytes(gzip.compress(listing.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
