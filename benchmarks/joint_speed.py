"""joint's speed beside the pair model's, in one run: python -m benchmarks.joint_speed DATA

Run it with the `train` extra on an idle Unix machine.
"""

from __future__ import annotations

import json
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.corpora import bbc_articles, read_rows
from benchmarks.speed import run_process, timed
from reorder_summary import Reorderer, load_reorderer

SUMMARIES = 5
SENTENCES = 10
REPEATS = 3
PLAIN_BATCH = 16


def plain_transformers() -> Reorderer:
    """ALBERT in torch, on the pairs that allpairs scores. Its weights do not change its speed."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from reorder_summary.reorder.base import Pair
    from reorder_summary.reorder.decoders import Logits
    from reorder_summary.reorder.pairwise.reorderer import PairwiseReorderer

    name = "albert/albert-base-v2"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=1).eval()

    @torch.inference_mode()
    def score(pairs: Sequence[Pair]) -> Logits:
        batches = (pairs[at : at + PLAIN_BATCH] for at in range(0, len(pairs), PLAIN_BATCH))
        inputs = (tokenizer(list(batch), padding=True, return_tensors="pt") for batch in batches)
        return torch.cat([model(**each).logits[:, 0] for each in inputs]).double().numpy()

    return PairwiseReorderer(
        "plain transformers", score, decoder="topological", both_directions=True
    )


def compare_throughput(summaries: list[list[str]]) -> None:
    from reorder_summary.reorder.decoders import best_path
    from reorder_summary.reorder.joint.reorderer import JointReorderer

    joint = load_reorderer("joint")
    assert isinstance(joint, JointReorderer)
    totals = dict.fromkeys((joint, load_reorderer("allpairs"), plain_transformers()), 0.0)
    for reorderer in totals:
        reorderer.order(summaries[0][:3])
    search = 0.0
    # Alternating spreads any disturbance over all sides.
    for summary in summaries:
        for reorderer in totals:
            totals[reorderer] += timed(partial(reorderer.order, summary))
        found = joint.read(summary)
        search += timed(partial(best_path, found.precedence, found.succession))
    for reorderer, total in totals.items():
        print(f"{reorderer.name}: {total / len(summaries):.2f} s ({total / totals[joint]:.1f}x)")
    print(f"joint's search alone: {1000 * search / len(summaries):.1f} ms")


def compare_lengths(sentences: list[str]) -> None:
    # First, because a child process's peak memory counts that of its parent.
    with tempfile.TemporaryDirectory() as scratch:
        row = Path(scratch) / "row.jsonl"
        row.write_text(json.dumps({"sentences": sentences[:200]}))
        _, megabytes = run_process([sys.executable, "-m", "reorder_summary", "reorder", str(row)])
    joint = load_reorderer("joint")
    runs = [[timed(partial(joint.order, sentences[:n])) for n in (20, 200)] for _ in range(REPEATS)]
    short, long = map(median, zip(*runs, strict=True))
    print(
        f"20 sentences: {short:.2f} s. 200: {long:.2f} s ({long / short:.1f}x), {megabytes:.0f} MB"
    )


def main(data: Path) -> None:
    compare_lengths([s for article in bbc_articles(data, held_out=True) for s in article])
    texts = (row["sentences"] for row in read_rows(data / "multi-news/val.jsonl.gz"))
    compare_throughput([text for text in texts if len(text) == SENTENCES][:SUMMARIES])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
