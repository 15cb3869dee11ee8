#!/usr/bin/env bash
# Rebuild the shipped joint, in OUT/joint: benchmarks/recipes/joint.sh DATA OUT
# Run it again to resume. Then refit its weights with benchmarks.recipes.origin_weights.
# The shipped weights took their first 293,000 tokens on the schedule of a budget of 1,400,000,
# so a rerun will differ a little.
set -euo pipefail
data="$1" out="$2"

python -m benchmarks.recipes.allpairs_encoder "$out/albert-allpairs"
python -m benchmarks.recipes.joint_corpus "$data" "$out/news-mix.jsonl"
reorder-summary train joint "$out/news-mix.jsonl" --out "$out/joint" \
    --encoder "$out/albert-allpairs" --token-budget 1000000 \
    --blend reorder_summary/models/pointer --val "$data/multi-news/val.jsonl.gz" --val-texts 150 \
    --licence "Trained on Multi-News and BBC articles, whose terms allow non-commercial research and education only. ALBERT is under Apache 2.0."
