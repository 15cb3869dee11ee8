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
from typing import Any

from benchmarks.corpora import bbc_articles, read_rows
from benchmarks.speed import run_process, timed
from reorder_summary import Reorderer, load_reorderer

OURS = ("joint", "joint-fast")
SUMMARIES = 5
BATCH = 20
SENTENCES = 10
REPEATS = 3
PLAIN_BATCH = 16


def plain_transformers() -> Reorderer:
    """ALBERT in torch, on the pairs that allpairs scores. Its weights do not change its speed."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from reorder_summary.arrays import Floats
    from reorder_summary.reorder.base import Pair
    from reorder_summary.reorder.pairwise import PairwiseReorderer

    name = "albert/albert-base-v2"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=1).eval()

    @torch.inference_mode()
    def score(pairs: Sequence[Pair]) -> Floats:
        batches = (pairs[at : at + PLAIN_BATCH] for at in range(0, len(pairs), PLAIN_BATCH))
        inputs = (tokenizer(list(batch), padding=True, return_tensors="pt") for batch in batches)
        return torch.cat([model(**each).logits[:, 0] for each in inputs]).double().numpy()

    return PairwiseReorderer(
        "plain transformers", score, decoder="topological", both_directions=True
    )


def seconds_in_encoder(model: Reorderer, summary: list[str]) -> float:
    from reorder_summary.reorder.joint import pack

    read: Any = model.read  # type: ignore[attr-defined]
    packed = pack([[each.ids for each in read._tokenizer.encode_texts(summary)]])
    return timed(partial(read._encoder, packed))


def compare_throughput(summaries: list[list[str]]) -> None:
    ours = [load_reorderer(name) for name in OURS]
    rivals = [load_reorderer("allpairs"), plain_transformers()]
    totals, inside = dict.fromkeys(ours + rivals, 0.0), dict.fromkeys(ours, 0.0)
    for reorderer in totals:
        reorderer.order(summaries[0][:3])
    # Alternating spreads any disturbance over all sides.
    for summary in summaries:
        for rival in rivals:
            totals[rival] += timed(partial(rival.order, summary))
        for model in ours:
            runs = [
                (timed(partial(model.order, summary)), seconds_in_encoder(model, summary))
                for _ in range(REPEATS)
            ]
            totals[model] += median(run[0] for run in runs)
            inside[model] += median(run[1] for run in runs)
    for reorderer, total in totals.items():
        line = f"{reorderer.name}: {1000 * total / len(summaries):.0f} ms"
        if reorderer in ours:
            line += "".join(f", {totals[rival] / total:.0f}x {rival.name}" for rival in rivals)
            line += f", {1 - inside[reorderer] / total:.0%} outside the encoder"
        print(line, flush=True)


def compare_batches(summaries: list[list[str]]) -> None:
    def run(model: Reorderer, read_ahead: bool) -> None:
        list(model.reorder_many(iter(summaries), read_ahead=read_ahead))

    for model in map(load_reorderer, OURS):
        list(model.reorder_many(summaries[:2]))
        runs = [[timed(partial(run, model, on)) for on in (False, True)] for _ in range(REPEATS)]
        alone, batched = (1000 * median(side) / len(summaries) for side in zip(*runs, strict=True))
        print(f"{model.name}: {alone:.0f} ms one at a time, {batched:.0f} ms in a batch")


def compare_lengths(sentences: list[str]) -> None:
    # First, because a child process's peak memory counts that of its parent.
    with tempfile.TemporaryDirectory() as scratch:
        row = Path(scratch) / "row.jsonl"
        row.write_text(json.dumps({"sentences": sentences[:200]}))
        _, megabytes = run_process([sys.executable, "-m", "reorder_summary", "reorder", str(row)])
    joint = load_reorderer()
    runs = [[timed(partial(joint.order, sentences[:n])) for n in (20, 200)] for _ in range(REPEATS)]
    short, long = map(median, zip(*runs, strict=True))
    print(
        f"20 sentences: {short:.2f} s. 200: {long:.2f} s ({long / short:.1f}x), {megabytes:.0f} MB"
    )


def main(data: Path) -> None:
    compare_lengths([s for article in bbc_articles(data, held_out=True) for s in article])
    texts = (row["sentences"] for row in read_rows(data / "multi-news/val.jsonl.gz"))
    summaries = [text for text in texts if len(text) == SENTENCES]
    compare_throughput(summaries[:SUMMARIES])
    compare_batches(summaries[:BATCH])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
