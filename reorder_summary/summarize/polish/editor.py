"""Polish a summary that is in its reading order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reorder_summary.summarize.polish.days import Calendar
from reorder_summary.summarize.polish.edit import Draft, Edit, apply
from reorder_summary.summarize.polish.names import Cast
from reorder_summary.text.datelines import dateline_length
from reorder_summary.text.matching import Cluster, Place
from reorder_summary.text.people import People
from reorder_summary.types import Sentence

_CONNECTIVE = re.compile(
    r"(?:(?:But|And|Yet),? (?!for\b|another\b|again\b|so\b|yet\b|then\b)"
    r"|(?:However|Still|Meanwhile|Also|Moreover|Furthermore|Nevertheless|Nonetheless|Instead|So"
    r"|Indeed|In addition|Additionally|Separately|Even so|In fact|On the other hand), )"
)


def revise(sentences: Sequence[Sentence], cluster: Cluster) -> list[str]:
    """A sentence that is in none of the articles is left alone."""
    cast = Cast(People(s.text for article in cluster.articles for s in article.sentences))
    calendar = Calendar()
    revised: list[str] = []
    before: list[Place] = []
    for sentence in sentences:
        places = cluster.find(sentence)
        text = sentence.text
        if places:
            # A copy in a later article keeps the days of the first.
            own = places[0]
            follows = any(
                a.article == b.article and 0 <= b.first - a.last <= 1
                for a in before
                for b in places
            )
            draft = Draft(
                text[dateline_length(text) :], cluster.articles[own.article], own.first, follows
            )
            edits = [*_lost_connective(draft), *cast.edits(draft), *calendar.edits(draft)]
            text = apply(draft.text, edits)
        revised.append(text)
        before = places
    return revised


def _lost_connective(draft: Draft) -> Iterator[Edit]:
    found = _CONNECTIVE.match(draft.own)
    # The next word gets a capital, which would change a quotation or a name such as "iPhone".
    if found and not draft.has_context and re.match(r"[a-z]+\b|[A-Z\d]", draft.own[found.end() :]):
        yield Edit(0, found.end(), "")
