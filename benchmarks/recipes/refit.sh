#!/usr/bin/env bash
# Refit all that rests on the shipped transformers and the judge, in place: benchmarks/recipes/refit.sh DATA OUT
set -euo pipefail
data="$1" out="$2"
models=reorder_summary/models

python -m benchmarks.recipes.picking "$data"

for model in joint joint-fast; do
    python -m benchmarks.recipes.cue_weights "$models/$model" "$data"/clusters/*.jsonl.gz
done

# Openly licensed text only. Both sets are from Wikinews.
python -m benchmarks.recipes.open_clusters "$data" "$out/wikinews-clusters.jsonl"
python -m benchmarks.recipes.cue_weights "$models/joint-open" --near-prior \
    "$out/wikinews-clusters.jsonl" "$data/clusters/multiling2011.jsonl.gz"

python -m benchmarks.recipes.rating "$data"

# This prints numbers, which belong in reorder_summary/eval/order_score.py.
python -m benchmarks.recipes.order_score "$data"
