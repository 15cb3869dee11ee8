#!/usr/bin/env bash
# Train the shipped joint-open, into OUT/joint-open: benchmarks/recipes/joint_open.sh DATA OUT
# Run it again to resume. Its cues.json is set by hand, since no open corpus has clusters.
set -euo pipefail
data="$1" out="$2"

python -m benchmarks.recipes.joint_corpus "$data" open "$out"
reorder-summary train joint "$out/open.jsonl" --out "$out/joint-open" \
    --max-minutes 29 --batch-tokens 512 --learning-rate 3e-5 --keep-checkpoint \
    --checkpoint-seconds 120 --val "$out/open-val.jsonl" --val-texts 60 \
    --licence "CC BY-SA 4.0, which allows commercial use. ALBERT is under Apache 2.0."
