"""Mix three styles of writing for joint: python -m benchmarks.recipes.joint_corpus DATA FILE"""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path

from benchmarks.corpora import bbc_articles, read_rows

REFERENCES = 6_000
EXTRACTS = 1_400
ARTICLE_RUNS = 400
RUN_LENGTH = 8
# An extract of three sentences has few pairs for its cost.
SHORTEST_EXTRACT = 4


def main(data: Path, out: Path) -> None:
    rng = random.Random(0)
    references = [row["sentences"] for row in read_rows(data / "multi-news/train.jsonl.gz")]
    extracts = [
        [sentence["text"] for sentence in row["sentences"]]
        for row in read_rows(data / "multi-news/extracts-train.jsonl.gz")
        if len(row["sentences"]) >= SHORTEST_EXTRACT
    ]
    runs = []
    for article in rng.sample(bbc_articles(data, held_out=False), ARTICLE_RUNS):
        start = rng.choice([0, rng.randrange(max(len(article) - RUN_LENGTH, 0) + 1)])
        runs.append([sentence.lower() for sentence in article[start : start + RUN_LENGTH]])
    texts = [*rng.sample(references, REFERENCES), *rng.sample(extracts, EXTRACTS), *runs]
    out.write_text("".join(json.dumps({"sentences": text}) + "\n" for text in texts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
