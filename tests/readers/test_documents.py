import datetime
import gzip

import pytest

from reorder_summary import InputError, Sentence, read_documents

SGML = """<DOC>
<DOCNO> APW19990102.0007 </DOCNO>
<DOCTYPE> NEWS </DOCTYPE>
<TEXT>
OSLO, Norway (AP) _ Smith &AMP; Sons shut its mill _ the last in
town _ on Friday. ``We are sorry,'' it said.
</TEXT>
</DOC>
"""


def texts(documents):
    return [sentence.text for document in documents for sentence in document.sentences]


def test_sgml_sentences_keep_their_source_position_and_date(tmp_path):
    path = tmp_path / "APW19990102.0007"
    path.write_text(SGML)
    day = datetime.date(1999, 1, 2)
    assert read_documents(tmp_path)[0].sentences == (
        Sentence("Smith & Sons shut its mill — the last in town — on Friday.", str(path), 0, day),
        Sentence('"We are sorry," it said.', str(path), 1, day),
    )


def test_several_documents_in_one_file(tmp_path):
    (tmp_path / "wire").write_text(SGML + SGML.replace("APW19990102", "AP880911"))
    assert [str(d.date) for d in read_documents(tmp_path)] == ["1999-01-02", "1988-09-11"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings_and_gzip_give_the_same_text(tmp_path, encoding, pack):
    (tmp_path / "a.txt").write_bytes(pack("The café shut.\r\nIt’s sad.\r\n".encode(encoding)))
    assert texts(read_documents(tmp_path)) == ["The café shut.", "It’s sad."]


def test_folders_are_read_in_natural_order_without_hidden_files(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("10.txt", "2.txt", ".hidden", "more/1.txt"):
        (tmp_path / name).write_text(f"File {name}")
    assert texts(read_documents(tmp_path)) == ["File 2.txt", "File 10.txt", "File more/1.txt"]


def test_a_date_comes_from_the_name_or_is_unknown(tmp_path):
    for name in ("a-2024-02-29.txt", "b-2023-02-29.txt", "c.txt"):
        (tmp_path / name).write_text("It rained.")
    assert [d.date for d in read_documents(tmp_path)] == [datetime.date(2024, 2, 29), None, None]


def test_json_lines_rows_are_documents(tmp_path, json_lines):
    rows = [{"text": "It rained. It froze.", "source": "wire", "date": "2024-01-05T08:00:00Z"}]
    (tmp_path / "a.jsonl").write_text(json_lines(rows))
    last = read_documents(tmp_path)[0].sentences[-1]
    assert last == Sentence("It froze.", "wire", 1, datetime.date(2024, 1, 5))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bad.txt", b"", "no words"),
        ("bad.txt", b"... ...", "no words"),
        ("bad.png", b"\x89PNG\0\0", "binary"),
        ("bad.gz", gzip.compress(b"It rained." * 9, mtime=0)[:-9], "damaged"),
        ("bad.sgml", SGML.encode()[:120], "no complete <TEXT>"),
        ("bad.rtf", b"{\\rtf1 It rained.}", "convert it to .docx"),
        ("bad.html", b"<html><script>go()</script></html>", "no words"),
        ("bad.csv", b"id,prose\n1,It rained.", "no column is called text.*id, prose"),
        ("bad.csv", b"id,text\n1,It rained, hard.", "line 2: 3 cells under 2 headings"),
        ("bad.csv", b'id,text\n1,"It rained.\n2,It froze.', "line 2: broken CSV"),
        ("bad.json", b'[\n{"text": "Fine."},\n{"text"]', "line 3: not valid JSON"),
        ("bad.json", b'{"prose": "It rained."}', "has prose; --text-field"),
        ("deep.json", b"[" * 5000, "nested too deeply"),
        ("bad.jsonl", b'{"text": "Fine."}\n{"text"', "line 2"),
    ],
)
def test_an_unusable_file_is_named(tmp_path, caplog, name, content, cause):
    (tmp_path / "good.txt").write_text("It rained.")
    (tmp_path / name).write_bytes(content)
    assert texts(read_documents(tmp_path)) == ["It rained."]
    assert name in caplog.text
    assert texts(read_documents(sorted(tmp_path.iterdir()))) == ["It rained."]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_documents(tmp_path, strict=True)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_documents(tmp_path / name)


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no readable text"):
        read_documents(tmp_path)
