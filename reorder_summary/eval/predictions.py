"""Score the orders that another system made."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from reorder_summary.errors import InputError, located
from reorder_summary.eval.evaluate import Evaluation, Text, as_permutation, measure
from reorder_summary.readers.files import PathName, open_input
from reorder_summary.readers.rows import Row, read_rows
from reorder_summary.text.letters import letters


def score_predictions(
    path: PathName, texts: Sequence[Text], repeats: int, limited: bool
) -> Evaluation:
    """Rows are matched to texts by `id` if all have one, and otherwise in order."""
    with open_input(path) as file:
        rows = list(read_rows(file))
    scored = [text for text in texts if len(text.sentences) > 1]
    ids = [row.get("id") for row in rows]
    has_ids = None not in (*ids, *(text.id for text in scored))
    if has_ids and len(set(map(str, ids))) < len(ids):
        raise InputError(f"{file.name}: two rows have the same `id`; give one system in a file")
    if has_ids:
        by_id = dict(zip(map(str, ids), rows, strict=True))
        if missing := [text.id for text in scored if str(text.id) not in by_id]:
            raise InputError(
                f"{file.name}: {len(missing)} texts have no row, such as {missing[0]!r}"
            )
        row_of = {id(text): by_id[str(text.id)] for text in scored}
    else:
        if len(rows) not in (len(texts), len(scored)) and not (limited and len(rows) > len(texts)):
            raise InputError(f"{file.name}: it has {len(rows)} rows for {len(texts)} texts")
        row_of = dict(
            zip(map(id, texts if len(rows) >= len(texts) else scored), rows, strict=False)
        )
    return measure(texts, lambda text: [_order(row_of[id(text)], text)] * repeats)


def _order(row: Row, text: Text) -> list[int]:
    """Sentences come first, since the `indices` beside them may count in a shuffled copy."""
    numbers = row.get("order", "indices", "prediction")
    listed = row.get("sentences")
    if isinstance(listed, list) and all(type(item) is int for item in listed):
        numbers, listed = listed, None
    if listed is None and numbers is not None:
        with located(row.location):
            return as_permutation(numbers, len(text.sentences))
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, sentence in enumerate(text.sentences):
        places[letters(sentence.text)].insert(0, place)
    order = [(places[letters(s.text)] or [-1]).pop() for s in row.sentences()]
    if sorted(order) != list(range(len(text.sentences))):
        raise InputError(f"{row.location}: these are not the sentences of the text that it answers")
    return order
