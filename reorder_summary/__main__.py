from reorder_summary.cli.main import main

main(prog_name="reorder-summary")
