"""Start the command. This is outside the package, so that it runs before anything is imported."""

import gc

_INTERRUPTED = 130
# At Python's own threshold, a cold start spends much of its time collecting no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from reorder_summary.cli.main import main as command

        command(prog_name="reorder-summary")
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
    finally:
        gc.freeze()  # or Python would search every library for garbage as it exits
