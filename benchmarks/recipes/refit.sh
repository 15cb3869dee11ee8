#!/usr/bin/env bash
# Refit all that rests on the shipped transformers and the judge, in place: benchmarks/recipes/refit.sh DATA OUT
set -euo pipefail
data="$1" out="$2"

python -m benchmarks.recipes.concepts "$data"
python -m benchmarks.recipes.editor_order "$data" "$out"
python -m benchmarks.recipes.editor_pick "$data" "$out"
python -m benchmarks.recipes.editor_no_judge "$data"
python -m benchmarks.recipes.skim "$data"
python -m benchmarks.recipes.editor_kinds "$data" "$out"
python -m benchmarks.recipes.rating "$data"

# This prints numbers, which belong in reorder_summary/eval/order_score.py.
python -m benchmarks.recipes.order_score "$data"
