"""Tell whether a stretch of text ends as a sentence does."""

import re

STOPS = ".!?\u061f\u06d4\u0589\u0964\u3002\uff01\uff1f"
"""With those of Arabic, Armenian, Devanagari and Chinese."""
CLOSERS = r"(?:[\"'\u201c\u201d\u2019\u00ab)\]]|\s?\u00bb)*"

_FINISHED = re.compile(rf"[{STOPS}\u2026]{CLOSERS}$")


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text.rstrip()[-9:]))
