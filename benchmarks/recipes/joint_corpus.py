"""Mix kinds of text for joint's training: python -m benchmarks.recipes.joint_corpus DATA MIX OUT

It writes OUT/MIX.jsonl and OUT/MIX-val.jsonl. SIND is in no mix, and OneStopEnglish only in `open`,
which is short of news. So they show how a model carries over to text that is new to it.
"""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path

from benchmarks.corpora import bbc_articles, read_rows

Texts = list[list[str]]

# Each kind's share of the words.
MIXES = {
    "everything": {
        "multi-news": 0.47,
        "extracts": 0.07,
        "bbc": 0.03,
        "wikipedia": 0.14,
        "wikinews": 0.06,
        "ntrex": 0.01,
        "abstracts": 0.02,
        "acl": 0.08,
        "neurips": 0.06,
        "rocstories": 0.06,
    },
    "open": {"wikipedia": 0.5, "wikinews": 0.3, "onestop": 0.15, "ntrex": 0.05},
}
WORDS = {"everything": 3_500_000, "open": 650_000}
VALIDATION_TEXTS = 300
RUN_LENGTH = 8
# An extract of three sentences has few pairs for its cost.
SHORTEST_EXTRACT = 4


def read_kind(data: Path, kind: str, split: str) -> Texts:
    if kind == "extracts":
        rows = read_rows(data / f"multi-news/extracts-{split}.jsonl.gz")
        texts = [[sentence["text"] for sentence in row["sentences"]] for row in rows]
        return [text for text in texts if len(text) >= SHORTEST_EXTRACT]
    if kind == "bbc":
        return [article[:RUN_LENGTH] for article in bbc_articles(data, held_out=split != "train")]
    if kind == "rocstories":  # it has no training split, so nine tenths of `val` serve as one
        rows = read_rows(data / "rocstories/val.jsonl.gz")
        return [r["sentences"] for n, r in enumerate(rows) if (n % 10 > 0) == (split == "train")]
    if (data / kind).is_dir():
        return [row["sentences"] for row in read_rows(data / kind / f"{split}.jsonl.gz")]
    rows = read_rows(data / f"passages/{kind}.jsonl.gz")
    return [row["sentences"] for row in rows if row["split"] == split]


def main(data: Path, mix: str, out: Path) -> None:
    rng = random.Random(0)
    train: Texts = []
    validation: Texts = []
    for kind, share in MIXES[mix].items():
        texts, words = read_kind(data, kind, "train"), 0
        rng.shuffle(texts)
        while texts and words < share * WORDS[mix]:
            train.append(texts.pop())
            words += sum(len(sentence.split()) for sentence in train[-1])
        validation += read_kind(data, kind, "val")[: round(share * VALIDATION_TEXTS)]
    rng.shuffle(validation)
    for name, texts in ((mix, train), (f"{mix}-val", validation)):
        lines = (json.dumps({"sentences": text}) + "\n" for text in texts)
        (out / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
