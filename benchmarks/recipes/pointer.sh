#!/usr/bin/env bash
# Rebuild the shipped pointer, in OUT/pointer: benchmarks/recipes/pointer.sh DATA OUT
# Run it again to resume.
set -euo pipefail
data="$1/multi-news" out="$2"

reorder-summary train pointer "$data/train.jsonl.gz" --out "$out/pointer" \
    --hidden-size 256 --optimizer adamw --learning-rate 1e-3 --epochs 4 \
    --val "$data/val.jsonl.gz" --val-texts 500 \
    --licence "Trained on Multi-News, whose terms allow non-commercial research and education only."
