#!/usr/bin/env bash
# Train the shipped joint further, into OUT/joint: benchmarks/recipes/joint.sh DATA OUT
# Run it again to resume. Then refit what rests on it, as docs/training.md says.
set -euo pipefail
data="$1" out="$2"

python -m benchmarks.recipes.joint_corpus "$data" everything "$out"
reorder-summary train joint "$out/everything.jsonl" --out "$out/joint" \
    --start-from joint --blend pointer --max-minutes 88 --seed 2 --keep-checkpoint \
    --val "$out/everything-val.jsonl" --val-texts 300 \
    --licence "Non-commercial research and education only, by the terms of Multi-News and the BBC articles. ALBERT is under Apache 2.0."
