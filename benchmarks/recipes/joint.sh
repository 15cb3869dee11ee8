#!/usr/bin/env bash
# Rebuild the shipped joint, in OUT/joint: benchmarks/recipes/joint.sh DATA OUT
# Run it again to resume. Then refit its weights with benchmarks.recipes.origin_weights.
# The shipped stages took their first 293,000 and 1,093,000 tokens on the schedules of larger
# budgets (1,400,000 and 2,300,000), so a rerun will differ a little.
set -euo pipefail
data="$1" out="$2"

train() {
    python -m benchmarks.recipes.joint_corpus "$data" "$1" "$out/$2"
    reorder-summary train joint "$out/$2" --encoder "$out/albert-allpairs" \
        --blend reorder_summary/models/pointer --val "$data/multi-news/val.jsonl.gz" \
        --licence "Trained on Multi-News and BBC articles, whose terms allow non-commercial research and education only. ALBERT is under Apache 2.0." \
        "${@:3}"
}

python -m benchmarks.recipes.allpairs_encoder "$out/albert-allpairs"
[ -e "$out/joint-stage-1/config.json" ] ||
    train 1 news-mix.jsonl --out "$out/joint-stage-1" --token-budget 1000000 --val-texts 150 \
        --keep-checkpoint
train 2 news-mix-2.jsonl --out "$out/joint" --token-budget 1900000 --val-texts 300 \
    --batch-size 4 --seed 1 --start-from "$out/joint-stage-1"
