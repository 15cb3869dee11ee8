#!/usr/bin/env bash
# Rebuild the shipped adjonly, in OUT/adjonly: benchmarks/recipes/adjonly.sh DATA OUT
# Run it again to resume.
set -euo pipefail
data="$1/multi-news" out="$2"

train() {
    reorder-summary train adjonly "$data/train.jsonl.gz" --encoder albert/albert-base-v2 --epochs 1 \
        --val "$data/val.jsonl.gz" --val-texts 80 \
        --licence "Trained on Multi-News, whose terms allow non-commercial research and education only. ALBERT is under Apache 2.0." \
        "$@"
}

[ -e "$out/stage-1/config.json" ] ||
    train --out "$out/stage-1" --recipe single --texts 1800 --learning-rate 3e-5 --keep-checkpoint
train --out "$out/adjonly" --recipe swapped --texts 600 --learning-rate 1.5e-5 --seed 1 \
    --start-from "$out/stage-1"
