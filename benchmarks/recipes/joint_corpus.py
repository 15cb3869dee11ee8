"""Mix three styles of writing for a stage of joint's training.

python -m benchmarks.recipes.joint_corpus DATA STAGE FILE
"""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path

from benchmarks.corpora import bbc_articles, read_rows

# For each stage: how many references, extracts and runs of sentences from articles.
MIXES = {1: (6_000, 1_400, 400), 2: (6_500, 4_000, 1_000)}
RUN_LENGTH = 8
# An extract of three sentences has few pairs for its cost.
SHORTEST_EXTRACT = 4


def main(data: Path, stage: int, out: Path) -> None:
    rng = random.Random(stage - 1)
    reference_count, extract_count, run_count = MIXES[stage]
    references = [row["sentences"] for row in read_rows(data / "multi-news/train.jsonl.gz")]
    extracts = [
        [sentence["text"] for sentence in row["sentences"]]
        for row in read_rows(data / "multi-news/extracts-train.jsonl.gz")
        if len(row["sentences"]) >= SHORTEST_EXTRACT
    ]
    runs = []
    for article in rng.sample(bbc_articles(data, held_out=False), run_count):
        start = rng.choice([0, rng.randrange(max(len(article) - RUN_LENGTH, 0) + 1)])
        runs.append([sentence.lower() for sentence in article[start : start + RUN_LENGTH]])
    texts = [*rng.sample(references, reference_count), *rng.sample(extracts, extract_count), *runs]
    out.write_text("".join(json.dumps({"sentences": text}) + "\n" for text in texts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
