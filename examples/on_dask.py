"""Reorder summaries on Dask: python examples/on_dask.py [SUMMARIES.jsonl]

It needs `pip install "dask[bag]"`. With a `dask.distributed.Client` open, drop `scheduler=`.
"""

import json
import os
import sys
from pathlib import Path

import dask.bag

from reorder_summary import Reorderer, load_reorderer


def reorder_partition(lines: list[str], reorderer: Reorderer) -> list[list[int]]:
    summaries = (json.loads(line)["sentences"] for line in lines)
    return [ordering.indices for ordering in reorderer.reorder_many(summaries)]


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"  # each worker has one core
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("summaries.jsonl")
    lines = dask.bag.from_sequence(path.read_text("utf-8").splitlines(), npartitions=4)
    # Only the reorderer's name travels. Each worker loads the model from its own installation.
    orders = lines.map_partitions(reorder_partition, load_reorderer("adjonly"))
    for indices in orders.compute(scheduler="processes", num_workers=2, chunksize=1):
        print(indices)
