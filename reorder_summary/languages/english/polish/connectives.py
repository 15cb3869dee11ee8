"""Drop a "But" that has lost the sentence that it answered."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reorder_summary.languages.edits import Draft, Edit

_CONNECTIVE = re.compile(
    r"(?:(?:But|And|Yet) (?!for\b|another\b|again\b|so\b|yet\b|then\b)"
    r"|(?:However|Still|Meanwhile|Also|Moreover|Furthermore|Nevertheless|Nonetheless|Instead|So"
    r"|Indeed|Separately|Even so|In fact|On the other hand), )"
)


def lost_connective(draft: Draft) -> Iterator[Edit]:
    found = _CONNECTIVE.match(draft.own)
    # The next word gets a capital, which would change a quotation or a name such as "iPhone".
    if found and not draft.has_context and re.match(r"[a-z]+\b|[A-Z]", draft.own[found.end() :]):
        yield Edit(0, found.end(), "")
