"""Polish a summary that is in its reading order."""

from __future__ import annotations

from collections.abc import Sequence

from reorder_summary.collection.articles import Collection
from reorder_summary.collection.matching import Place
from reorder_summary.languages.language import Draft, apply
from reorder_summary.types import Sentence


def revise(sentences: Sequence[Sentence], collection: Collection) -> list[str]:
    """A sentence that is in none of the articles is left alone."""
    language = collection.language
    edit = language.polisher(collection.people)
    revised: list[str] = []
    before: list[Place] = []
    for sentence in sentences:
        places = collection.find(sentence)
        text = sentence.text
        if places and collection.articles[places[0].article].is_speech:
            # Speakers' names and days are not written as a reporter's are.
            text = language.fluent(text)
        elif places:
            # A copy in a later article keeps the days of the first.
            own = places[0]
            follows = any(
                a.article == b.article and 0 <= b.first - a.last <= 1
                for a in before
                for b in places
            )
            draft = Draft(
                text[language.dateline_length(text) :],
                collection.articles[own.article],
                own.first,
                follows,
            )
            text = apply(draft.text, edit(draft))
        revised.append(text)
        before = places
    return revised
