import gzip

import pytest

from reorder_summary import InputError, load_reorderer, read_documents, split_sentences
from reorder_summary.errors import LARGEST_FILE, MOST_SENTENCES
from reorder_summary.languages.known import detect_language


@pytest.mark.parametrize("piece", [b"a", b"It rained.\n"])
def test_size_is_measured_after_gunzip(tmp_path, piece):
    (tmp_path / "a.gz").write_bytes(gzip.compress(piece * (LARGEST_FILE // len(piece) + 2), 1))
    with pytest.raises(InputError, match=r"a\.gz: .*limit of 32 MB"):
        read_documents(tmp_path / "a.gz")


@pytest.mark.parametrize("piece", ["word ", "[12]", "x"])
def test_a_megabyte_without_a_stop_is_refused(tmp_path, piece):
    (tmp_path / "a.txt").write_text(piece * (2**20 // len(piece)))
    with pytest.raises(InputError, match=r"a\.txt: a sentence .* 20,000"):
        read_documents(tmp_path / "a.txt")


def test_a_run_of_bracketed_numbers_is_kept():
    text = f"It was shown.{'[12]' * 4000} Nobody cared."
    assert "".join(split_sentences(text)).replace(" ", "") == text.replace(" ", "")


def test_one_long_line_splits_as_its_parts_do():
    sentences = ["Mr. Reyes left.", '"We won. It is over," she said.', "Fans cheered."] * 1500
    assert split_sentences(" ".join(sentences)) == sentences


def test_too_many_lines_are_refused(tmp_path):
    (tmp_path / "a.txt").write_text("Hi.\n" * 500_001)
    with pytest.raises(InputError, match=r"a\.txt: .*500,000 lines"):
        read_documents(tmp_path / "a.txt")


def test_too_many_sentences_are_refused():
    with pytest.raises(InputError, match="50,000 sentences"):
        load_reorderer("original").reorder(["It rained."] * (MOST_SENTENCES + 1))


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Die Brücke wurde am Montag gesperrt, und der Verkehr ist nicht mehr möglich.", True),
        ("Le conseil a fermé le pont lundi, et les travaux vont durer des mois.", True),
        ("El puente cerró el lunes por una grieta en uno de los pilares.", True),
        ("Мост закрыли в понедельник.", True),
        ("大桥于周一关闭，维修需要数月。", True),
        ("Owls hunt. Prices rose. Snow fell. Talks failed. Strikes began.", False),
        ("José de la Peña and Ana del Río met in São Paulo on Monday.", False),
    ],
)
def test_text_that_is_not_english_is_noticed(run, text, foreign):
    assert (detect_language(text) not in (None, "en")) == foreign
    notice = run("reorder", "--reorderer", "original", stdin=text).stderr
    assert ("<stdin>: this is not English" in notice) == foreign
