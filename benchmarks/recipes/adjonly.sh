#!/usr/bin/env bash
# Rebuild the shipped adjonly: benchmarks/recipes/adjonly.sh DATA OUT
set -euo pipefail

exec reorder-summary train adjonly "$1/multi-news/train.jsonl.gz" --out "$2" \
    --encoder albert/albert-base-v2 --recipe single --texts 1800 --epochs 1 --learning-rate 3e-5 \
    --val "$1/multi-news/val.jsonl.gz" --val-texts 80 \
    --licence "Trained on Multi-News, whose terms allow non-commercial research and education only. ALBERT is under Apache 2.0." \
    "${@:3}"
