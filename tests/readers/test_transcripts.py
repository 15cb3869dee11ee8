import json

import pytest

from reorder_summary import read_documents

TURNS = [
    ("Maria Lopez", "The lease ends in March."),
    ("Tom Becker", "We could move the stock to Leeds."),
    ("Maria Lopez", "The board wants a plan by Friday."),
    ("Tom Becker", "I will ask for a quote."),
]


def read(path, content):
    path.write_text(content, "utf-8")
    return [(s.speaker, s.text) for document in read_documents(path) for s in document.sentences]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.txt", "{who}: {text}"),
        ("a.md", "**{who}** (00:0{n}): {text}\n"),
        ("a.txt", "[00:0{n}.000 --> 00:0{n}.900]  [{who}]: {text}"),
        ("a.txt", "12/03/2024, 10:0{n} - {who}: {text}"),
        ("a.txt", "[12/03/2024, 10:0{n}:11] ~\u202f{who}: {text}"),
        ("a.txt", "10:01:1{n}\t From  {who} to Everyone: {text}"),
        ("a.txt", "{who}   0:0{n}\n{text}\n"),
        ("a.txt", "{who} (00:0{n}):\n{text}\n"),
        ("a.txt", "{who}\n  10:0{n} AM\n{text}"),
        ("a.txt", "{who}, [12.03.2024 10:0{n}]\n{text}\n"),
        ("a.txt", "[3/12/2024 10:0{n} AM] {who}\n{text}\n"),
        ("a.txt", "0:0:{n}.0 --> 0:0:{n}.120\n{who}\n{text}"),
        ("a.srt", "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{who}: {text}\n"),
        ("a.jsonl", '{{"speaker": "{who}", "text": "{text}"}}'),
        (
            "a.jsonl",
            '{{"ts": "1{n}.5", "user": "U1", "user_profile": {{"real_name": "{who}"}},'
            ' "text": "{text}"}}',
        ),
    ],
)
def test_the_speaker_is_on_the_sentence_and_out_of_its_text(tmp_path, name, line):
    lines = (line.format(who=who, text=text, n=n) for n, (who, text) in enumerate(TURNS, 1))
    assert read(tmp_path / name, "\n".join(lines) + "\n") == TURNS


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.txt", "{who}: {text}"),
        ("a.txt", "{who}   0:0{n}\n{text}\n"),
        ("a.srt", "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{who}: {text}\n"),
    ],
)
def test_a_name_may_have_a_non_breaking_space(tmp_path, name, line):
    lines = (
        line.format(who=who.replace(" ", "\xa0"), text=text, n=n)
        for n, (who, text) in enumerate(TURNS, 1)
    )
    assert read(tmp_path / name, "\n".join(lines) + "\n") == TURNS


@pytest.mark.parametrize("start", [None, "n/a", ""])
def test_snippets_run_on_although_one_has_no_time(tmp_path, start):
    parts = {start: "The lease ends", 1: "in March. We could", 2: "move the stock."}
    snippets = [{"text": text, "start": time, "duration": 1} for time, text in parts.items()]
    assert read(tmp_path / "a.json", json.dumps(snippets)) == [
        (None, "The lease ends in March."),
        (None, "We could move the stock."),
    ]


def test_a_chat_or_a_transcript_inside_one_object(tmp_path):
    discord = {"messages": [{"author": {"name": who}, "content": text} for who, text in TURNS]}
    telegram = {
        "messages": [{"from": who, "text": [text[:4], {"text": text[4:]}]} for who, text in TURNS]
    }
    segments = [
        {"start": n, "end": n + 1, "speaker": w, "text": t} for n, (w, t) in enumerate(TURNS)
    ]
    for export in (discord, telegram, {"text": "All of it.", "segments": segments}):
        assert read(tmp_path / "a.json", json.dumps(export)) == TURNS


@pytest.mark.parametrize(
    "lines",
    [
        ["Latency: The time that it takes.", "Jitter: How that varies.", "Loss: What is dropped."],
        ["A fire shut the port.", "Update: It reopened.", "Note: It rained.", "Update: It shut."],
        ["09:00 The doors open.", "09:30 The mayor speaks.", "10:15 Coffee is served."],
        [
            "09:00 - 09:30 Talk: Floods.",
            "10:00 - 10:30 Panel: Dams.",
            "11:00 - 11:30 Talk: Rain.",
            "12:00 - 13:00 Lunch: Soup.",
        ],
    ],
)
def test_other_text_keeps_its_colons_and_times(tmp_path, lines):
    assert read(tmp_path / "a.txt", "\n".join(lines)) == [(None, line) for line in lines]


def test_a_chat_s_own_notice_has_no_speaker_and_a_time_in_a_message_stays(tmp_path):
    lines = [f"3/25/25, 9:0{n} AM - {who}: {text}" for n, (who, text) in enumerate(TURNS)]
    lines += [
        "3/25/25, 9:21 AM - Bob left",
        "3/25/25, 9:22 AM - Ann: We leave at\n10:30\nby train.",
    ]
    assert read(tmp_path / "a.txt", "\n".join(lines)) == [
        *TURNS,
        (None, "Bob left"),
        ("Ann", "We leave at 10:30 by train."),
    ]


@pytest.mark.parametrize(
    ("name", "heading"),
    [("a.txt", "Action items"), ("a.txt", "NEXT STEPS:"), ("a.md", "## Action items")],
)
def test_what_the_minutes_add_is_not_the_last_speaker_s(tmp_path, name, heading):
    lines = [*(f"{who}: {text}" for who, text in TURNS), heading, "- Raj will call the agent."]
    found = read(tmp_path / name, "\n\n".join(lines))
    assert found[:4] == TURNS and found[-1] == (None, "Raj will call the agent.")
