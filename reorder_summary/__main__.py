from reorder_summary_start import main

main()
