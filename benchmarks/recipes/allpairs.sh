#!/usr/bin/env bash
# Rebuild the shipped allpairs, in OUT/allpairs: benchmarks/recipes/allpairs.sh DATA OUT
# Run it again to resume.
set -euo pipefail
data="$1/multi-news" out="$2"

# The budget cuts the epoch short, so the model sees a few pairs from each of many texts.
reorder-summary train allpairs "$data/train.jsonl.gz" --out "$out/allpairs" \
    --encoder albert/albert-base-v2 --texts 0 --epochs 1 --token-budget 1500000 \
    --learning-rate 2.5e-5 --val "$data/val.jsonl.gz" --val-texts 80 --keep-checkpoint \
    --licence "Trained on Multi-News, whose terms allow non-commercial research and education only. ALBERT is under Apache 2.0."
