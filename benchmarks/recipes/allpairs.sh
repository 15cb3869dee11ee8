#!/usr/bin/env bash
# Rebuild the shipped allpairs, in OUT/allpairs: benchmarks/recipes/allpairs.sh DATA OUT
# Run it again to resume.
set -euo pipefail
data="$1/multi-news" out="$2"

# A budget cuts each epoch short, so the model sees a few pairs from each of many texts.
train() {
    reorder-summary train allpairs "$data/train.jsonl.gz" --encoder albert/albert-base-v2 \
        --texts 0 --epochs 1 --val "$data/val.jsonl.gz" --val-texts 80 \
        --licence "Trained on Multi-News, whose terms allow non-commercial research and education only. ALBERT is under Apache 2.0." \
        "$@"
}

[ -e "$out/allpairs-stage-1/config.json" ] ||
    train --out "$out/allpairs-stage-1" --token-budget 1500000 --learning-rate 2.5e-5 --keep-checkpoint
train --out "$out/allpairs" --recipe near --token-budget 800000 --learning-rate 1.5e-5 --seed 1 \
    --start-from "$out/allpairs-stage-1"
