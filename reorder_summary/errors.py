"""The error that bad input raises, and the largest input that is taken."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class InputError(ValueError):
    """A file, name or setting cannot be used. The message names it and gives the cause."""


@contextmanager
def located(location: str) -> Iterator[None]:
    """Put a file's name, or a line number, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{location}: {error}") from None


def require(package: str, feature: str) -> None:
    """Say how to get a library that only some features need, if it is missing."""
    if find_spec(package) is None:
        raise InputError(f"{feature} needs {package}, which is missing; run: pip install {package}")


# Each limit is far above real use; past it, work is refused.
LARGEST_FILE = 32 * 2**20
"""In bytes, after gunzip. JSON Lines that are read row by row have this limit for each row."""
LARGEST_PACKAGE = 256 * 2**20
"""In bytes: a PDF, Word or mail file, with its pictures. A zipped one counts as unpacked."""
MOST_PAGES = 2_000
MOST_TAGS = 200_000
"""In a page or a feed."""
MOST_LINES = 500_000
"""In a file that is read whole."""
LONGEST_SENTENCE = 20_000
"""In characters."""
MOST_SENTENCES = 50_000
"""In one text, or in all the articles of one summary."""
MOST_ARTICLES = 5_000
MOST_SENTENCES_IN_STORIES = 150_000
"""These two are for articles that are sorted into stories."""
MOST_SENTENCES_IN_A_REPORT = 200
"""Its heat map has a cell for each pair."""


def check_article_count(count: int) -> None:
    if count > MOST_ARTICLES:
        raise InputError(
            f"over the limit of {MOST_ARTICLES:,} articles for stories; divide the input"
        )


def check_sentence_length(text: str) -> str:
    if len(text) > LONGEST_SENTENCE:
        raise InputError(
            f"a sentence is over the limit of {LONGEST_SENTENCE:,} characters; "
            f"are full stops missing? It begins {text[:40]!r}"
        )
    return text


def check_tag_count(count: int) -> None:
    if count > MOST_TAGS:
        raise InputError(f"it is over the limit of {MOST_TAGS:,} tags")


def check_sentence_count(count: int, most: int = MOST_SENTENCES) -> None:
    if count > most:
        raise InputError(f"over the limit of {most:,} sentences; divide the input")


def check_report_size(count: int) -> None:
    if count > MOST_SENTENCES_IN_A_REPORT:
        raise InputError(
            f"a report shows at most {MOST_SENTENCES_IN_A_REPORT} sentences, not {count:,}; "
            "ask for a shorter summary, or drop --report"
        )
