#!/usr/bin/env bash
# Train the five shipped transformers, into OUT: benchmarks/recipes/transformers.sh DATA OUT
# Run it again to resume. The first four need a GPU: their limits in minutes are for one H100.
# Then refit what rests on them, as docs/training.md says.
set -euo pipefail
data="$1" out="$2"
mix="$out/mix"

albert="ALBERT is under Apache 2.0."
open="CC BY-SA 4.0, which allows commercial use. $albert"
research="Non-commercial research and education only, by the terms of Multi-News and the other research corpora. $albert"
multi_news="Trained on Multi-News, whose terms allow non-commercial research and education only. $albert"

# train FOLDER METHOD TEXTS VALIDATION_TEXTS OPTION...
train() {
    [ -e "$out/$1/config.json" ] ||
        reorder-summary train "$2" "$mix/$3.jsonl" --out "$out/$1" --val "$mix/$4.jsonl" "${@:5}"
}

python -m benchmarks.recipes.mix "$data" "$mix"

train joint-open joint open open-val --val-texts 300 --epochs 3 --max-minutes 5 \
    --batch-tokens 8192 --learning-rate 5e-5 --max-tokens 64 --licence "$open"
train joint-fast joint everything everything-val --val-texts 300 --epochs 5 --max-minutes 5 \
    --batch-tokens 10240 --learning-rate 2e-4 --max-tokens 32 --layers 2 --licence "$research"

pairs=(--val-texts 60 --texts 0 --max-minutes 3 --batch-size 128 --learning-rate 3e-5 --licence "$multi_news")
train adjonly adjonly multi-news mn-val --recipe swapped --epochs 4 "${pairs[@]}"
train allpairs allpairs multi-news mn-val --recipe all --epochs 1 "${pairs[@]}"

# Each of these takes about half an hour on two cores.
stage=(--val-texts 40 --batch-tokens 1024 --learning-rate 1.5e-5 --max-tokens 64 --keep-checkpoint --licence "$research")
train stage-1 joint stage-1 everything-val --start-from "$out/joint-open" --seed 1 "${stage[@]}"
train joint joint stage-2 everything-val --start-from "$out/stage-1" --seed 2 "${stage[@]}"
