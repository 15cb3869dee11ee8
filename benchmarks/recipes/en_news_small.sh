#!/usr/bin/env bash
# Rebuild the default spaCy pipeline: benchmarks/recipes/en_news_small.sh DATA TEACHER OUT
# TEACHER is the name or folder of en_core_web_md 3.8.0.
set -euo pipefail
data="$1" teacher="$2" out="$3"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

python -m benchmarks.recipes.word_vectors "$data" "$work/vectors"
python -m benchmarks.recipes.entity_labels "$data" "$teacher" "$work/vectors" "$work/labels"
python -m benchmarks.recipes.entity_recogniser "$work/labels" "$work/vectors" "$out"
