"""A spaCy component: `nlp.add_pipe("reorder_summary")`. spaCy finds it by its entry point."""

from spacy.language import Language
from spacy.tokens import Doc, Span

from reorder_summary.errors import InputError
from reorder_summary.licensing import DEFAULT_MODEL
from reorder_summary.reorder.registry import load_reorderer


class ReadingOrder:
    """Sets `doc._.reading_order` to indices of `doc.sents`; `doc._.reordered` gives the spans.

    If `doc._.sources` has been set to the articles, they are read too.
    """

    def __init__(self, reorderer: str) -> None:
        self.reorderer = load_reorderer(reorderer)

    def __call__(self, doc: Doc) -> Doc:
        if not doc.has_annotation("SENT_START"):
            raise InputError('reorder_summary needs sentences; add a "sentencizer" before it')
        doc._.reading_order = self.reorderer.order(doc.sents, documents=doc._.sources)
        return doc


def _reordered(doc: Doc) -> list[Span] | None:
    # Spans are found on demand, because a Doc that stored them could not be serialised.
    if doc._.reading_order is None:
        return None
    sentences = list(doc.sents)
    return [sentences[index] for index in doc._.reading_order]


Doc.set_extension("sources", default=None, force=True)
Doc.set_extension("reading_order", default=None, force=True)
Doc.set_extension("reordered", getter=_reordered, force=True)


@Language.factory(
    "reorder_summary",
    default_config={"reorderer": DEFAULT_MODEL},
    requires=["doc.sents"],
    assigns=["doc._.reading_order"],
)
def make_reading_order(nlp: Language, name: str, reorderer: str) -> ReadingOrder:
    """The factory that `add_pipe` calls."""
    return ReadingOrder(reorderer)
