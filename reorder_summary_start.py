"""Start the command. This is outside the package, so that it runs before anything is imported."""

_INTERRUPTED = 130


def main() -> None:
    try:
        from reorder_summary.cli.main import main as command

        command(prog_name="reorder-summary")
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
