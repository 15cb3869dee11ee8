"""The edits that `--polish` makes to English."""
