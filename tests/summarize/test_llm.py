import re
import sys
import threading
import time

import pytest

from reorder_summary import InputError, read_documents, summarize_documents, summarize_stories
from reorder_summary.summarize.llm import Command, Request, ask, numbers_in

REQUEST = Request(["One.", "Two.", "Three."], [(0, "")] * 3, [4, 5, 6], "words", 10)


def python(code, *args, **settings):
    return Command((sys.executable, "-S", "-c", code, *map(str, args)), **settings)


@pytest.mark.parametrize(
    ("answer", "numbers"),
    [
        ("3, 1, 2", [3, 1, 2]),
        ("[3,1]\r\n", [3, 1]),
        ("3\n1\n", [3, 1]),
        ("**2**", [2]),
        ("Answer: 2.", [2]),
        ("I would take 3, 1 and 2.", [3, 1, 2]),
        ("Sentence 9 is trivia.\n\nFinal answer: 3, 1", [3, 1]),
        ("<think>1, 2</think>\n3", [3]),
        ("<think>Perhaps 1, 2", []),
        ("I cannot summarise these 3 articles.", []),
        ("1-3", []),
        ("1.5, 2", []),
        ("", []),
    ],
)
def test_only_a_clear_list_is_read(answer, numbers):
    assert numbers_in(answer) == numbers


@pytest.mark.parametrize(
    ("answer", "fault"),
    [("0", "not from 1 to 3"), ("4", "not from"), ("1, 1", "twice"), ("2, 3", "over the budget")],
)
def test_a_wrong_answer_is_asked_for_once_more(answer, fault):
    prompts, answers = [], iter([answer, "3, 1"])
    assert ask(lambda prompt: prompts.append(prompt) or next(answers), REQUEST) == [2, 0]
    assert fault in prompts[1].removeprefix(prompts[0])


def test_two_wrong_answers_are_an_error_that_quotes_neither():
    prompts = []
    with pytest.raises(InputError, match="unusable twice") as caught:
        ask(lambda prompt: prompts.append(prompt) or "Zebras: 98765", REQUEST)
    assert len(prompts) == 2 and not re.search("Zebras|98765", str(caught.value))
    with pytest.raises(InputError, match="must return a string"):
        ask(lambda prompt: [1], REQUEST)


@pytest.mark.parametrize(
    "choices", [{}, {"sentences": 2}, {"characters": 400}, {"summarizer": "lexrank"}]
)
def test_the_summary_is_what_the_model_chose_in_its_order(articles, choices):
    prompts = []
    summary = summarize_documents(
        read_documents(articles), llm=lambda prompt: prompts.append(prompt) or "9, 2", **choices
    )
    shown = dict(re.findall(r"^(\d+)\.(?: \*)? \(\d+\) (.*)", prompts[0], re.MULTILINE))
    assert [each.text for each in summary.sentences] == [shown["9"], shown["2"]]
    assert all(each.source for each in summary.sentences)


def test_stories_are_asked_for_from_the_callers_thread(root, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    threads = []
    stories = summarize_stories(
        read_documents(root / "examples" / "feed" / "monday.xml"),
        llm=lambda prompt: threads.append(threading.current_thread()) or "1",
    )
    assert len(stories) > 1 and threads == [threading.current_thread()] * len(stories)


def test_a_command_gets_the_prompt_and_no_shell():
    echo = python("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())")
    assert echo("Zo\xeb " * 50_000) == "Zo\xeb " * 50_000
    parsed = Command.parse(f'"{sys.executable}" -c "import sys; print(*sys.argv[1:])" $HOME | *')
    assert parsed("").strip() == "$HOME | *"


def test_a_child_that_is_left_running_does_not_hold_up_the_answer(tmp_path):
    done = tmp_path / "done"
    child = "import os, sys, time\nwhile not os.path.exists(sys.argv[1]): time.sleep(0.05)"
    start = "import subprocess, sys; subprocess.Popen([sys.executable, '-c', *sys.argv[1:]])"
    try:
        assert python(f"{start}; print(1)", child, done)("").strip() == "1"
    finally:
        done.touch()


@pytest.mark.skipif(sys.platform == "win32", reason="only the command itself is stopped there")
def test_the_time_limit_stops_the_command_and_its_children(tmp_path):
    late = tmp_path / "late"
    script = 'sh -c \'until [ -e "$0.go" ]; do sleep 0.02; done; : > "$0"\' "$0" & wait'
    with pytest.raises(InputError, match=r"did not finish in 0\.3 s"):
        Command(("sh", "-c", script, str(late)), time_limit=0.3)("")
    late.with_suffix(".go").touch()
    time.sleep(0.3)
    assert not late.exists()


def test_a_command_that_never_stops_printing_is_stopped():
    with pytest.raises(InputError, match="printed more than 10 MB"):
        python("import time\nwhile True: print('1' * 10**6); time.sleep(0.01)")("")


@pytest.mark.parametrize(
    ("line", "message"),
    [(" ", "empty"), ("llm 'open", "cannot be split"), ("KEY=secret llm", "'KEY=\u2026' is not a")],
)
def test_a_command_that_cannot_be_run(line, message):
    with pytest.raises(InputError, match=message):
        Command.parse(line)
