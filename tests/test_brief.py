import json
import random

import lxml.html
import pytest
from markdown_it import MarkdownIt

from reorder_summary import (
    InputError,
    group_stories,
    read_documents,
    render_brief,
    summarize_documents,
    summarize_stories,
)

SUBJECTS = ("Riverton", "Ansley", "Marlow", "Kelby")


@pytest.fixture(scope="module")
def monday(root):
    return root / "examples/feed/monday.xml"


@pytest.fixture(scope="module")
def tuesday(root):
    return root / "examples/feed/tuesday.xml"


@pytest.fixture(scope="module")
def feed(monday):
    return read_documents(monday)


def titles(groups):
    return [[article.title for article in group] for group in groups]


def test_stories_come_biggest_first_in_any_order_of_articles(feed):
    found = titles(group_stories(feed))
    assert list(map(len, found)) == [3, 2, 1, 1]
    assert all("Riverton" in title for title in found[0])
    assert titles(group_stories(random.Random(0).sample(feed, len(feed)))) == found


def test_copies_count_once(feed):
    museum = next(article for article in feed if "Kelby" in article.title)
    copies = [{"text": museum.text, "title": museum.title, "source": str(n)} for n in range(4)]
    assert list(map(len, group_stories([*feed, *copies])))[:2] == [3, 2]


def test_the_grain(feed):
    assert len(group_stories(feed, grain=5)) > 4 >= len(group_stories(feed, grain=-5))
    with pytest.raises(InputError, match="grain"):
        group_stories(feed, grain=float("nan"))


def test_too_many_articles_are_refused(feed):
    with pytest.raises(InputError, match="5,000 articles"):
        group_stories(feed * 800)


def test_the_json_has_every_article_once(run, monday, feed):
    stories = json.loads(run(monday, "--stories", "--words", 70, "--format", "json").stdout)[
        "stories"
    ]
    listed = [article["source"] for story in stories for article in story["articles"]]
    assert sorted(listed) == sorted(article.source for article in feed)
    for story in stories:
        assert story["headline"] in [article["title"] for article in story["articles"]]
        assert 0 < len(story["text"].split()) <= (70 if story["articles"][1:] else 55)
        cited = [story["articles"][number]["source"] for number in story["citations"]]
        assert cited == [sentence["source"] for sentence in story["sentences"]]
        assert "score" in story["coherence"]


def test_a_story_without_a_title_is_headed_by_its_opening_words(feed):
    story = summarize_stories([article.text for article in feed], max_stories=1)[0]
    assert story.text.startswith(story.headline.rstrip("…"))


def test_a_cap_is_noticed(run, monday):
    result = run(monday, "--stories", "--max-stories", 1, "--format", "paragraph")
    assert (len(result.stdout.splitlines()), "first 1: 3. “" in result.stderr) == (2, True)
    assert run(monday, "--max-stories", 1).exit_code == 2


def test_markup_in_a_headline_stays_text(run, json_lines, feed, tmp_path):
    title = "<b>*Flood*</b> [x](y) #"
    path, page = tmp_path / "feed.jsonl", tmp_path / "page.html"
    path.write_text(json_lines([{"title": title, "text": feed[0].text}]))
    printed = run(path, "--stories", "--format", "markdown", "--report", page).stdout
    for html in (MarkdownIt().render(printed), page.read_text("utf-8")):
        assert (
            lxml.html.fromstring(html).xpath("//h2")[0].text_content()
            == read_documents(path)[0].title
        )


def test_every_link_in_the_report_leads_somewhere(feed):
    page = lxml.html.fromstring(render_brief(summarize_stories(feed, commercial=True)))
    assert len(page.xpath("//nav//a")) == 4
    targets = {f"#{name}" for name in page.xpath("//@id")}
    assert set(page.xpath("//a/@href")) - targets == {article.url for article in feed}


def test_only_what_is_new_is_told(run, monday, tuesday):
    result = run(tuesday, "--stories", "--seen", monday, "--format", "paragraph")
    assert all(
        news in result.stdout for news in ("rose to seven", "strike at Ansley Transit ended")
    )
    assert not any(old in result.stdout for old in ("Viking", "450 bus drivers"))
    assert "nothing new: 1" in result.stderr


@pytest.mark.parametrize("flags", [["--stories"], []])
def test_nothing_is_new_after_the_same_articles(run, monday, tmp_path, flags):
    earlier = tmp_path / "earlier.json"
    run(monday, "--stories", "--no-score", "--format", "json", "-o", earlier)
    for seen in (earlier, monday):
        result = run(monday, *flags, "--seen", seen, "--report", tmp_path / "page.html")
        assert (result.exit_code, result.stdout, "nothing new" in result.stderr) == (0, "", True)


def test_a_seen_folder_with_only_a_report_is_empty(run, monday, tmp_path):
    run(monday, "--stories", "--report", tmp_path / "page.html")
    result = run(monday, "--stories", "--seen", tmp_path)
    assert result.exit_code == 0
    assert all(subject in result.stdout for subject in SUBJECTS)


def test_an_earlier_summary_is_not_said_again(articles):
    documents = read_documents(articles)
    first = summarize_documents(documents)
    second = summarize_documents(documents, seen=first)
    assert second.sentences
    assert not set(second.sentences) & set(first.sentences)


def test_a_broken_earlier_result_is_named(run, monday, tmp_path):
    (tmp_path / "earlier.json").write_text('{"stories": [3]}')
    result = run(monday, "--seen", tmp_path / "earlier.json")
    assert (result.exit_code, "earlier.json: this is not" in result.stderr) == (1, True)


@pytest.mark.parametrize("budget", [{"words": 100}, {"sentences": 5}, {"characters": 500}])
def test_a_mixed_pile_is_told_story_by_story(feed, caplog, budget):
    summary = summarize_documents(feed, **budget)
    story_of = {a.source: n for n, group in enumerate(group_stories(feed)) for a in group}
    told = [story_of[sentence.source] for sentence in summary.sentences]
    assert told == sorted(told) and len(set(told)) > 1
    for number in set(told):
        assert any(name in summary.sentences[told.index(number)].text for name in SUBJECTS)
    assert [summary.extracted[index] for index in summary.indices] == summary.sentences
    sizes = {"words": summary.text.split(), "sentences": told, "characters": summary.text}
    assert all(len(sizes[unit]) <= most for unit, most in budget.items())
    assert "4 stories" in caplog.text and "--stories" in caplog.text


def test_one_story_gets_no_notice(run, articles):
    assert run(articles, "--no-score").stderr == ""


@pytest.mark.parametrize("summarizer", ["coverage", "textrank"])
def test_a_query_keeps_to_what_matches(feed, caplog, summarizer):
    summary = summarize_documents(feed, query="Viking", summarizer=summarizer)
    assert len({sentence.source for sentence in summary.sentences}) == 1
    assert "Viking" in summary.text
    assert [s.headline for s in summarize_stories(feed, query="Viking")] == [
        "Kelby Museum buys Viking silver hoard"
    ]
    assert summarize_documents(feed, query="zeppelin", summarizer=summarizer).sentences == []
    assert "nothing matches" in caplog.text


@pytest.mark.parametrize(("form", "heading"), [("paragraph", "first"), ("markdown", "## first")])
def test_each_gives_prose(run, json_lines, feed, tmp_path, form, heading):
    path, out = tmp_path / "clusters.jsonl", tmp_path / "out.txt"
    rows = [{"id": "first", "documents": [feed[0].text]}, {"id": "second", "documents": []}]
    path.write_text(json_lines(rows))
    result = run(path, "--each", "--format", form)
    run(path, "--each", "--format", form, "-o", out)
    assert out.read_text("utf-8") == result.stdout
    assert result.stdout.startswith(f"{heading}\n")
    assert feed[0].sentences[0].text in result.stdout
    assert (result.exit_code, "No summary:" in result.stdout) == (1, True)


def test_many_notices_of_one_kind_are_counted(run, feed, tmp_path):
    (tmp_path / "good.txt").write_text(feed[0].text, "utf-8")
    for number in range(30):
        (tmp_path / f"{number}.txt").write_text("")
    counted, listed = (
        run(tmp_path, "--no-score", *flags).stderr.splitlines() for flags in ([], ["--all-notices"])
    )
    assert (len(counted), len(listed)) == (2, 30)
    assert "30 such notices" in counted[1]


def test_a_loosely_related_article_is_entered_by_its_lead():
    articles = [
        "France's economy grew faster in the winter, driven by consumer spending, a report shows. "
        "French shops sold more cars and furniture than a year before.",
        "The US economy grew faster in the autumn, as consumer spending rose, figures show. "
        "The economy expanded at an annual rate of 3.7%, the Commerce Department said. "
        "Exports of aircraft, grain and software to Asia were weaker.",
    ]
    for words in (30, 45, 60):
        stories = summarize_stories(articles, words=words, grain=-5)
        assert len(stories) == 2
        entered = {}
        for sentence in (each for story in stories for each in story.sentences):
            entered.setdefault(sentence.source, sentence.position)
        assert set(entered.values()) == {0}


def test_two_days_together_give_the_latest_toll(monday, tuesday):
    flood = summarize_stories(read_documents([monday, tuesday]))[0].text
    assert "seven" in flood
    assert not any(toll in flood for toll in ("Four people died", "killed four"))
