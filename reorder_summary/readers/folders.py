"""List folders in name order, without hidden files."""

from __future__ import annotations

import logging
from itertools import filterfalse
from pathlib import Path

from natsort import natsorted

from reorder_summary.errors import InputError

logger = logging.getLogger(__name__)

# What Windows and macOS leave in folders and archives, hidden there by other means than a dot.
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


def visible_entries(folder: Path) -> list[Path]:
    """`2.txt` comes before `10.txt`."""

    def is_hidden(path: Path) -> bool:
        return path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES

    try:
        return natsorted(
            sorted(filterfalse(is_hidden, folder.iterdir())), key=lambda path: path.name
        )
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None


def find_clusters(folder: Path) -> list[Path]:
    """The folders within a folder. If there are none, it is one cluster itself."""
    entries = visible_entries(folder)
    clusters = [entry for entry in entries if entry.is_dir()]
    for entry in entries:
        if clusters and not entry.is_dir():
            logger.warning("Skipped %s: it is not in a cluster's folder", entry)
    return clusters or [folder]
