#!/usr/bin/env bash
# Train the shipped joint-fast, into OUT/joint-fast: benchmarks/recipes/joint_fast.sh DATA OUT
# Run it again to resume.
set -euo pipefail
data="$1" out="$2"

python -m benchmarks.recipes.joint_corpus "$data" everything "$out"
reorder-summary train joint "$out/everything.jsonl" --out "$out/joint-fast" \
    --start-from joint --layers 2 --max-tokens 32 --learning-rate 1e-4 --batch-tokens 2048 \
    --max-minutes 27 --seed 3 --keep-checkpoint --checkpoint-seconds 120 \
    --val "$out/everything-val.jsonl" --val-texts 300 \
    --licence "Non-commercial research and education only, by the terms of Multi-News and the BBC articles. ALBERT is under Apache 2.0."
python -m benchmarks.recipes.cue_weights "$out/joint-fast" \
    "$data"/clusters/{duc2003,duc2004,duc2006,tac2009,tac2010}.jsonl.gz
