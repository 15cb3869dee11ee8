#!/usr/bin/env bash
# The ordering quality of the shipped reorderers: benchmarks/ordering.sh DATA
set -euo pipefail
data="$1"
with_sources=(--reorderer adjonly --reorderer position --reorderer random)

echo "Multi-News test"
reorder-summary evaluate "$data/multi-news/test.jsonl.gz" --limit 300 --reorderer adjonly --reorderer random
echo "DUC 2004 references"
reorder-summary evaluate "$data/duc2004/references.jsonl" --reorderer adjonly --reorderer random
echo "DUC 2004 extracts"
reorder-summary evaluate "$data/duc2004/extracts.jsonl" "${with_sources[@]}" --reorderer chronological
echo "Multi-News test extracts"
reorder-summary evaluate "$data/multi-news/extracts-test.jsonl.gz" --limit 100 "${with_sources[@]}"
