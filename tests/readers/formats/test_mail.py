import pytest

from reorder_summary import read_documents

OWN, OLD = "The roof must be mended before the winter.", "Two joists have rotted through."
HEADER = (
    "From: Sam <sam@example.org>\nSent: Tuesday, May 13, 2025 4:10 PM\nTo: Dana\nSubject: {}\n\n"
)
WROTE = "On Tue, May 13, 2025 at 4:10 PM Sam <sam@example.org> wrote:\n"
GMAIL = "---------- Forwarded message ---------\n" + HEADER.format("Roof")


@pytest.fixture
def read(tmp_path):
    def sentences(subject, body, kind="plain"):
        header = f"Subject: {subject}\nMIME-Version: 1.0\nContent-Type: text/{kind}; charset=utf-8"
        (tmp_path / "a.eml").write_text(f"{header}\n\n{body}", "utf-8")
        return list(map(str, read_documents(tmp_path / "a.eml")[0].sentences))

    return sentences


@pytest.mark.parametrize(
    "rest",
    [
        f"-----Original Message-----\n{HEADER.format('Roof')}{OLD}",
        f"{WROTE}{OLD}",
        f"{WROTE}> Look.\n>\n" + "".join(f"> {line}\n" for line in f"{GMAIL}{OLD}".split("\n")),
        f"Am 13.05.25 um 16:10 schrieb Sam Okoro:\n> {OLD}",
        f"Von: Sam <sam@example.org>\nGesendet: 13. Mai 2025 16:10\nBetreff: Dach\n\n{OLD}",
        f"Sent from my Galaxy\n----- Original message -----From: Sam <s@example.org> To: D {OLD}",
        "Cheers,\nDana Whitlock\nOffice Manager",
        "Dana Whitlock\nElm Nursery\n01632 960123 | www.example.org",
        "Dana",
        "[cid:image001.png@01DB]\n\nIf you are not the intended recipient, delete this.",
    ],
)
def test_a_reply_is_its_own_words(read, rest):
    assert read("Re: Roof", f"Hi Sam,\n\n{OWN}\n\n{rest}") == [OWN]


@pytest.mark.parametrize(
    ("subject", "rest"),
    [
        ("Roof", GMAIL + OLD),
        ("FW: Roof", f"Regards,\nDana\n\n{HEADER.format('FW: Roof')}{HEADER.format('Roof')}{OLD}"),
        (
            "Fwd: Roof",
            f"----- Forwarded Message ----- From: Sam <s@example.org>Subject: Roof\n{OLD}",
        ),
        ("Fwd: Roof", f"{GMAIL}{OLD}\n\n{WROTE}> Who pays?"),
        ("Re: Roof", f"{WROTE}> What is wrong?\n\n{OLD}"),
        ("Roof", f"Thanks,\n\n{OLD}"),
        ("Roof", f"--\n\n{OLD}"),
        ("Roof", f"- {OLD}"),
        ("Roof", f"Best wishes,\nDana\n\n{OLD}"),
    ],
)
def test_a_forward_and_all_that_the_writer_added_are_kept(read, subject, rest):
    assert read(subject, f"{OWN}\n\n{rest}") == [OWN, OLD]


def test_what_only_looks_like_a_header_or_a_disclaimer_is_kept(read):
    warning = "This email is confidential, so do not show it to the parents."
    found = read("Trip", f"{OWN}\n\n{warning}\n\nFrom: Euston\nTo: Leeds\nDate: 20 May\n\n{OLD}")
    assert found[:2] == [OWN, warning] and found[-1] == OLD


def test_html_is_read_as_its_plain_twin_would_be(read):
    quote = (
        f'<div>{WROTE.replace("<", "&lt;")}</div><blockquote class="gmail_quote">{OLD}</blockquote>'
    )
    assert read("Re: Roof", f"<div>{OWN}<br><br>Regards,<br>Dana</div>{quote}", "html") == [OWN]
    assert read("Roof", f"<p>{OWN}</p><blockquote>{OLD}</blockquote>", "html") == [OWN, OLD]


def test_a_quotation_that_the_writer_brings_in_is_kept_except_in_a_reply(read):
    body = f"The survey says:\n\n> {OLD}\n\n{OWN}"
    assert read("Roof", body) == ["The survey says:", OLD, OWN]
    assert OLD not in read("Re: Roof", body)
    assert read("Roof", f"Look at this:\n\n{WROTE}> {OLD}\n\n{OWN}") == ["Look at this:", OWN]


def test_an_afterthought_is_no_signature(read):
    assert read("Roof", f"{OWN}\n\nThanks!\nBring 20 slates") == [OWN, "Bring 20 slates"]
    assert read("Roof", f"{OWN}\n\nThanks!\nThe roofing team") == [OWN]


def test_a_closing_word_that_opens_a_sentence_is_kept(read):
    body = f"{OWN}\n\nBest\nguess is that the joists are sound.\n\nRegards,\nDana"
    assert read("Roof", body) == [OWN, "Best guess is that the joists are sound."]


def test_notes_with_a_long_number_are_no_signature(read):
    lines = ["Cause: a slipped tile", "Ticket 2025-03-11-0042 is closed"]
    assert " ".join(read("Roof", "\n".join([OWN, "", *lines]))) == " ".join([OWN, *lines])


def test_wrapped_lines_are_joined_as_in_any_plain_text(read):
    lines = [
        "The surveyor who came on Thursday said that the roof was a well-",
        "built one for its age, and that the whole repair would cost us $6.3m",
        "(\xa33.4m) at most.",
    ]
    assert read("Roof", "\n".join(lines)) == [f"{lines[0]}{lines[1]} {lines[2]}"]
