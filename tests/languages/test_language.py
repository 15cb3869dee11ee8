import json

import pytest

from reorder_summary import (
    Document,
    InputError,
    load_reorderer,
    read_documents,
    split_sentences,
    summarize_documents,
    summarize_stories,
)
from reorder_summary.collection.articles import Collection
from reorder_summary.languages.known import NAMES, find_language
from reorder_summary.runtime.session import Graph

VOTE = "Die Wahl findet am 3. Oktober statt. Die Stadt sucht noch Helfer für die Wahl."
RESULT = "Die Wahl in der Stadt ist entschieden. Die neue Bürgermeisterin beginnt im November."
ENGLISH = "The council has voted to close the bridge. It will be shut for the whole of the winter."
GERMAN = [{"text": RESULT, "date": "2025-10-04"}, {"text": VOTE, "date": "2025-09-20"}]


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("de", ["Die Wahl findet am 3. Oktober statt.", "Im 19. Jahrhundert war es z. B. anders."]),
        ("es", ["La Sra. García viajó a EE. UU. el lunes.", "¿Volverá pronto?"]),
        ("fr", ["M. Dupont a vu Mme. Roux.", "« Il pleut. »", "Puis il part."]),
        ("pt-BR", ["O Sr. Silva chegou.", "A Dra. Ana saiu."]),
        ("Swedish", ["Valet hålls t.ex. i oktober.", "Sedan räknas rösterna."]),
        ("hi", ["चुनाव अक्टूबर में होगा।", "परिणाम नवंबर में आएंगे।"]),
        ("ru", ["А. С. Петров приехал в город.", "Выборы пройдут в октябре."]),
    ],
)
def test_each_language_is_split_by_its_own_rules(code, sentences):
    assert split_sentences(" ".join(sentences), language=code) == sentences


@pytest.mark.parametrize("code", NAMES)
def test_every_language_has_a_stemmer_and_stop_words(code):
    language = find_language(code)
    assert len(language.stop_words) > 20 and "which" not in language.stop_words
    assert len(language.stems(["abc"])) == 1


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("de", ["Die Wahl ist am Ende.", "Die Wahlen sind am Sonntag."]),
        ("hi", ["चुनाव में", "चुनाव का"]),
    ],
)
def test_stems_are_shared_and_stop_words_are_not(code, texts):
    collection = Collection([Document.from_text(text, language=code) for text in texts])
    assert (collection.terms.counts(texts).toarray().min(axis=0) > 0).sum() == 1


def test_no_english_rule_reaches_another_language():
    article = [
        {"text": "BONN (AP) -- But the council closed the bridge on Monday.", "date": "2025-03-11"}
    ]
    english = summarize_documents(article, polish=True)
    assert english.text == "The council closed the bridge on March 10, 2025."
    assert summarize_documents(article, polish=True, language="de").text == article[0]["text"]


@pytest.mark.parametrize("reorderer", [None, "adjonly"])
def test_it_is_ordered_by_its_articles_and_no_model_runs(monkeypatch, reorderer):
    monkeypatch.setattr(Graph, "__call__", lambda *_: pytest.fail("a model ran"))
    summary = summarize_documents(GERMAN, language="de", reorderer=reorderer)
    assert (summary.reorderer, summary.language) == ("cues", "de")
    assert summary.text.index("Die Wahl findet") < summary.text.index("Die neue")
    articles = [Document.from_text(VOTE, language="de")]
    texts = split_sentences(VOTE, language="de")
    assert load_reorderer(reorderer).order(texts[::-1], documents=articles) == [1, 0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", '<html lang="de-AT"><body><p>{}</p></body></html>'),
        (
            "a.rss",
            "<rss><channel><language>de-de</language>"
            "<item><description>{}</description></item></channel></rss>",
        ),
        (
            "a.atom",
            '<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="de">'
            "<entry><summary>{}</summary></entry></feed>",
        ),
        ("a.md", "---\nlang: de\n---\n{}"),
        ("a.csv", "Language,text\nDE,{}"),
    ],
)
def test_a_declared_language_is_used_and_gets_no_score(run, tmp_path, name, content):
    (path := tmp_path / name).write_text(content.format(VOTE), "utf-8")
    result = run(path, "--format", "json", "--report", tmp_path / "r.html")
    found = json.loads(result.stdout)
    assert (found["language"], len(found["sentences"]), result.stderr) == ("de", 2, "")
    assert "coherence" not in (result.stdout + (tmp_path / "r.html").read_text("utf-8")).lower()
    assert read_documents(path, language="fr")[0].language == "fr"
    path.write_text(content.format(ENGLISH), "utf-8")
    assert read_documents(path)[0].language == "en"


def test_an_undeclared_language_is_told_from_the_text(run):
    found = json.loads(run("-", "--format", "json", stdin=VOTE).stdout)
    assert (found["language"], len(found["sentences"])) == ("de", 2)
    assert "coherence" not in found
    given = run("-", "--language", "de", stdin=VOTE)
    assert (given.stdout.splitlines(), given.stderr) == (split_sentences(VOTE, language="de"), "")
    assert run("-", "--language", "de", "--score", stdin=VOTE).exit_code == 2


def test_an_unknown_language_is_refused_once(articles):
    with pytest.raises(InputError, match="unknown language 'klingon'; choose from ar, bg"):
        read_documents(articles, language="klingon")


def test_articles_in_two_languages_are_never_one_story():
    pile = [{"text": VOTE, "lang": "de"}, {"text": ENGLISH}]
    assert sorted(story.language for story in summarize_stories(pile)) == ["de", "en"]
    text = summarize_documents(pile).text
    assert "Die Wahl findet am 3. Oktober statt." in text and "The council" in text


def test_reorder_takes_the_flag(run, tmp_path):
    (tmp_path / "a.txt").write_text(VOTE, "utf-8")
    texts = split_sentences(VOTE, language="de")
    backwards = " ".join(texts[::-1])
    ordered = run("reorder", "--language", "de", "--sources", tmp_path / "a.txt", stdin=backwards)
    assert ordered.stdout.splitlines() == texts
    alone = run("reorder", "--language", "de", stdin=backwards)
    assert alone.stdout.splitlines() == texts[::-1] and "--sources" in alone.stderr


CHINESE = [
    "周一夜里，青石镇的一座粮仓突然发生了火灾。",
    "附近三个镇的消防员赶到现场，一直扑救到天亮。",
    "大火烧毁了两间库房，所幸没有造成人员伤亡。",
    "警方初步判断，火灾是由老化的电线引起的。",
    "保险公司表示将在两周之内完成损失的评估。",
]


@pytest.mark.parametrize(("words", "count"), [(25, 2), (48, 4)])
def test_a_budget_in_words_holds_for_chinese(words, count):
    summary = summarize_documents(["".join(CHINESE)], words=words, summarizer="lead")
    assert (summary.language, len(summary.sentences)) == ("zh", count)


@pytest.mark.parametrize(
    ("code", "query", "others", "wanted"),
    [
        ("ru", "вода", "Мост закрыли в среду. Ремонт займёт месяц.", "Вода залила весь подвал."),
        (
            "es",
            "el empleo",
            "El puente cerró ayer. El alcalde dimitió.",
            "Este año crece el empleo.",
        ),
        ("ca", "l'hospital", "El pont va tancar ahir. Plou molt.", "Obren un hospital nou a Vic."),
        ("ca", "hospital", "El pont va tancar ahir. Plou molt.", "Dijous obren l'hospital de Vic."),
        ("tr", "İhracat", "Köprü dün kapandı. Onarım sürüyor.", "Bu yıl ihracat hızla arttı."),
        ("tr", "ışık", "Köprü dün kapandı. Onarım sürüyor.", "Işık bütün gece açık kaldı."),
        ("zh", "保险公司", "".join(CHINESE[:2]), CHINESE[4]),
        ("en", "the value", "The dam shut today. The road is open.", "Land lost half its value."),
        ("en", "WHO", "The dam shut today. The road is open.", "The WHO sent two doctors."),
    ],
)
def test_a_word_of_the_query_is_never_a_stop_word(caplog, code, query, others, wanted):
    chosen = {"language": code, "query": query, "sentences": 1, "summarizer": "lexrank"}
    assert summarize_documents([f"{others} {wanted}"], **chosen).text == wanted
    assert not caplog.text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "W poniedziałek zamknięto most, ponieważ inżynierowie znaleźli pęknięcie."),
        ("cp1253", "Η γέφυρα έκλεισε τη Δευτέρα και οι επισκευές θα διαρκέσουν έναν μήνα."),
        ("cp1254", "Köprü pazartesi günü kapatıldı ve onarım çalışmaları bir ay sürecek."),
        ("koi8-r", "Мост закрыли в понедельник, ремонт займёт месяц."),
        ("gbk", CHINESE[1]),
        ("mac-roman", "The café shut on Monday, and “it’s sad” was all that its owner said."),
    ],
)
def test_a_code_page_is_told_from_the_bytes(tmp_path, encoding, text):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_documents(tmp_path)[0].text == text
