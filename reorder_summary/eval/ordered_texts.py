"""Read the texts that `evaluate` shuffles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from reorder_summary.collection.articles import Collection
from reorder_summary.errors import InputError
from reorder_summary.eval.evaluate import Text
from reorder_summary.readers.clusters import known_cluster, usable_documents
from reorder_summary.readers.corpus import ORDERED_FIELDS, check_texts, plain_texts
from reorder_summary.readers.files import InputFile, PathName, open_input
from reorder_summary.readers.rows import has_rows, read_rows


def read_test_set(path: PathName, limit: int | None, with_articles: bool) -> list[Text]:
    with open_input(path) as file:
        texts = list(islice(_texts(file, with_articles), limit))
    check_texts([text.sentences for text in texts], file.name)
    return texts


def _texts(file: InputFile, with_articles: bool) -> Iterator[Text]:
    if not has_rows(file):
        yield from map(Text, plain_texts(file))
        return
    for number, row in enumerate(read_rows(file, ORDERED_FIELDS, clusters=True)):
        own = row.get("id")
        if not any(map(row.name_of, ("sentences", *ORDERED_FIELDS))) and row.name_of("documents"):
            if not (row.name_of("extracts") or row.name_of("references")):
                raise InputError(f"{row.location}: a cluster needs `extracts` or `references`")
            known = known_cluster(row)
            cluster = Collection(known.documents) if with_articles and known.documents else None
            for place, summary in enumerate(
                known.extracts if row.name_of("extracts") else known.references
            ):
                yield Text(summary, cluster, number, None if own is None else f"{own}.{place}")
        else:
            documents = usable_documents(row) if with_articles else []
            yield Text(
                row.sentences(ORDERED_FIELDS), Collection(documents) if documents else None, id=own
            )
