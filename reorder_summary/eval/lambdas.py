"""λ, the weight of shared entities in the coherence metric."""

from reorder_summary.errors import InputError

TABLE_LAMBDAS = (0.0, 0.3, 0.5, 0.7, 1.0)


def check_lambda(value: float) -> float:
    if not 0 <= value <= 1:
        raise InputError(f"lambda must lie between 0 and 1, but got {value!r}")
    return value
