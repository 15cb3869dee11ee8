import gzip

import pytest

from reorder_summary import InputError, read_documents
from reorder_summary.readers.rows import read_ordered_texts


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"id": 1, "sentences": ["It rained.", "It froze."]}'),
        ("a.jsonl", '{"sentences": [{"text": "It rained."}, {"text": "It froze."}]}'),
        ("a.jsonl.gz", '{"document": "Long.", "summary": "– It rained. It froze."}'),
        ("train.tgt", "– It rained. It froze.\n"),
        ("train.txt.tgt.gz", "– It rained. NEWLINE_CHAR NEWLINE_CHAR It froze.\n"),
    ],
)
def test_every_form_gives_the_same_text(tmp_path, name, content):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(pack(content.encode()))
    [text] = read_ordered_texts(tmp_path / name)
    assert [sentence.text for sentence in text] == ["It rained.", "It froze."]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{broken", "not valid JSON"),
        ("[1]", "expected a JSON object"),
        ('{"id": 1}', "needs a `sentences` list"),
        ('{"sentences": "One."}', "must be a list"),
        ('{"sentences": [3]}', "must be a string"),
        ('{"sentences": [{"text": "A.", "date": "May"}]}', "not an ISO date"),
        ('{"sentences": [{"text": "A.", "position": "1"}]}', "whole number"),
    ],
)
def test_a_broken_row_is_reported_with_its_line(tmp_path, row, cause):
    (tmp_path / "a.jsonl").write_text(f'{{"sentences": ["A.", "B."]}}\n\n{row}\n')
    with pytest.raises(InputError, match=f"a.jsonl, line 3: .*{cause}"):
        read_ordered_texts(tmp_path / "a.jsonl")


def test_a_title_may_stand_above_a_header_with_no_usual_text_column(tmp_path):
    reviews = ["The lid broke after a week.", "It boils fast and looks good."]
    lines = ["Kettle report,,", ",,", "id,stars,review", *(f"1,2,{each}" for each in reviews)]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    assert [each.text for each in read_documents(tmp_path / "a.csv")] == reviews


def test_rows_are_not_read_whole_when_no_column_holds_prose(tmp_path):
    (tmp_path / "a.csv").write_text(
        "id,stars,remark,author\n1,5,Works well,Jo Lee\n2,1,It broke,Al Ray\n"
    )
    with pytest.raises(InputError, match="give --text-field"):
        read_documents(tmp_path / "a.csv")


def test_colour_codes_do_not_make_a_short_file_binary(tmp_path):
    (tmp_path / "a.csv").write_text("text\n\x1b[32mIt works.\x1b[0m\n")
    assert list(map(str, read_documents(tmp_path / "a.csv")[0].sentences)) == ["It works."]
