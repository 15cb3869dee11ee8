"""Build reorder-summary-open from the repository's one copy of the source."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "reorder_summary"
# Only what is named here is taken, so a new model is left out until it is known to be open.
OPEN_MODELS = (
    "background.json.gz",
    "editor",
    "joint-open",
    "judge",
    "stop_words.txt",
    "words.txt.gz",
)
_LEFT_OUT = ("models", "__pycache__")
LICENCES = ("LICENSE", "LICENSES/Apache-2.0.txt")


class OpenFiles(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError(
                "reorder-summary-open has no source of its own; install it without -e"
            )
        here = Path(self.root)
        # A source distribution carries these files within it.
        root = here if (here / PACKAGE).is_dir() else here.parent
        code = (path for path in (root / PACKAGE).iterdir() if path.name not in _LEFT_OUT)
        models = (root / PACKAGE / "models" / name for name in OPEN_MODELS)
        start = root / f"{PACKAGE}_start.py"
        files = {str(path): path.relative_to(root).as_posix() for path in (*code, *models, start)}
        licences = {str(root / name): name for name in LICENCES}
        if self.target_name == "wheel":
            build_data["extra_metadata"] |= licences
            # The code knows the open package by this file.
            files[str(here / "NOTICE")] = f"{PACKAGE}/models/OPEN.txt"
        else:
            files |= licences
        build_data["force_include"] |= files
