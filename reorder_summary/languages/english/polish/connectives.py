"""Drop a "But" that has lost the sentence that it answered."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reorder_summary.languages.edits import Draft, Edit
from reorder_summary.languages.english.words import SPEECH_VERBS, any_of

_CONNECTIVE = re.compile(
    r"(?:(?:But|Yet) (?!for\b|another\b|again\b|so\b|yet\b|then\b)"
    r"|(?:However|Still|Meanwhile|Also|Moreover|Furthermore|Nevertheless|Nonetheless|Instead|So"
    r"|Indeed|Separately|Even so|In fact|On the other hand), )"
)
# "But wait", and "Still, she said, it may": without their first word, these fall apart.
_NEEDS_IT = re.compile(rf"(?:\S+ ){{0,2}}\S+$|[^,]* {any_of(SPEECH_VERBS)},")


def lost_connective(draft: Draft) -> Iterator[Edit]:
    found = _CONNECTIVE.match(draft.own)
    if not found or draft.has_context or _NEEDS_IT.match(rest := draft.own[found.end() :]):
        return
    # The next word gets a capital, which would change a quotation or a name such as "iPhone".
    if re.match(r"[a-z]+\b|[A-Z]", rest):
        yield Edit(0, found.end(), "")
