"""How often two equal systems get a star: python -m benchmarks.significance"""

from __future__ import annotations

import numpy as np

from reorder_summary.eval.metrics import is_significant, paired_p_value

TRIALS = 10_000


def main() -> None:
    rng = np.random.default_rng(0)
    for texts in (10, 20, 50):
        shape = (2, TRIALS, texts)
        kinds = {
            "normal": rng.normal(size=shape),
            "skewed": rng.exponential(size=shape),
            "tied": rng.integers(3, size=shape),
        }
        for name, (first, second) in kinds.items():
            p_values = (paired_p_value(each, seed=n) for n, each in enumerate(first - second))
            print(f"{texts} texts, {name}: {sum(map(is_significant, p_values)) / TRIALS:.1%}")


if __name__ == "__main__":
    main()
