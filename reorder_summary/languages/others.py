"""The languages that have a splitter, a stemmer and stop words, and no model."""

from __future__ import annotations

import re
from typing import Any

from reorder_summary.languages.language import Language
from reorder_summary.text.conventions import Conventions, one_of

_LISTING = """
    ar arabic  ca catalan  cs czech  da danish  de german  el greek  eo esperanto  es spanish
    et estonian  eu basque  fa persian  fi finnish  fr french  ga irish  hi hindi  hu hungarian
    hy armenian  id indonesian  it italian  lt lithuanian  nl dutch  no norwegian  pl polish
    pt portuguese  ro romanian  ru russian  st sesotho  sv swedish  ta tamil  tr turkish
""".split()
NAMES = dict(zip(_LISTING[::2], _LISTING[1::2], strict=True))
"""Snowball's name for each ISO 639-1 code."""

# Stops that end no sentence, and that sentencex does not know.
_INITIAL = r"[A-Z\xc0-\xde\u0391-\u03a9\u0410-\u042f]"
_BEFORE_A_SMALL_LETTER = (
    r"\w+(?=\. [a-z\xdf-\xff\u010d\u0159\u0161\u017e\u03ac-\u03ce\u0430-\u045f])"
)
_AFTER_A_GERMAN_ARTICLE = "|".join(
    rf"(?<=\b{word} )"
    for word in "[AaIi]m [Vv]om [Zz]u[mr] [Bb]eim [Dd]e[mnrs] [Dd]ie [Dd]as ihren seinen".split()
)
_ABBREVIATIONS = {
    "ca": "Sra?|Dra?",
    "de": rf"(?:{_AFTER_A_GERMAN_ARTICLE})\d{{1,3}}|\d\d?(?=\. (?:Jänner|Feber))"
    "|Prof|St|Nr|Mio|Mrd|bzw|ca",
    "es": r"Sra?|Srta|Dra?|Dña|EE",
    "fr": "MM|Mmes?|Mlle|Mgr|Me|Dr|Pr",
    "it": r"[Ss]ig|[Dd]ott|[Pp]rof|[Aa]vv|[Oo]n",
    "nl": r"[Dd]hr|[Mm]evr|[Dd]r|[Pp]rof",
    "pt": "Sra?|Dra?|Profa?",
    "tr": r"Dr|Prof|Doç|\d{1,2}",
}
# Words that lose their vowel, and join the next with an apostrophe.
_ELIDED = {"ca": "l d s n", "fr": "l d c j m n s t qu", "it": "l d c un dell all nell"}
# stopwords-iso has no list for Tamil.
_TAMIL_STOP_WORDS = (
    "ஒரு என்று மற்றும் இந்த இது என்ற என்பது பல ஆகும் அல்லது அவர் நான் உள்ள அந்த இவர் என என்ன "
    "இருந்து சில போன்ற வேண்டும் இதன் அது அவன் அவள் அவர்கள் தான் மேலும் ஆனால் இல்லை உள்ளது போது"
)
_HEADING_KINDS = ("sources", "apparatus", "contents", "abstract", "opening", "closing")
_HEADINGS = {
    "de": (
        "literatur(?:verzeichnis)?|einzelnachweise|quellen|anmerkungen",
        "danksagung|siehe auch|weblinks|impressum",
        "inhalt(?:sverzeichnis)?",
        "zusammenfassung|kurzfassung",
        "einleitung|einführung",
        "fazit|schluss(?:folgerung(?:en)?)?",
    ),
    "es": (
        "referencias|bibliografía|notas",
        "agradecimientos|véase también|enlaces externos",
        "índice|contenidos?",
        "resumen",
        "introducción",
        "conclusi(?:ón|ones)",
    ),
    "fr": (
        "(?:notes et )?références|bibliographie|notes",
        "remerciements|voir aussi|liens externes|articles connexes",
        "sommaire|table des matières",
        "résumé",
        "introduction",
        "conclusions?",
    ),
    "it": (
        "bibliografia|note",
        "ringraziamenti|voci correlate|collegamenti esterni",
        "indice",
        "riassunto",
        "introduzione",
        "conclusion[ei]",
    ),
    "pt": (
        "referências|bibliografia|notas",
        "agradecimentos|ver também|ligações externas",
        "índice|sumário",
        "resumo",
        "introdução",
        "conclus(?:ão|ões)",
    ),
}


def other_language(code: str) -> Language:
    inner = filter(None, (_INITIAL, _BEFORE_A_SMALL_LETTER, _ABBREVIATIONS.get(code)))
    headings: dict[str, Any] = {
        f"{kind}_heading": one_of(titles)
        for kind, titles in zip(_HEADING_KINDS, _HEADINGS.get(code, ()), strict=False)
    }
    rules = Conventions(code, inner_stop=re.compile(rf"\b(?:{'|'.join(inner)})\."), **headings)
    return Language(NAMES[code], rules, _stop_words(code))


def _stop_words(code: str) -> frozenset[str]:
    import stopwordsiso

    words = _TAMIL_STOP_WORDS.split() if code == "ta" else stopwordsiso.stopwords(code)
    elided = (f"{first}'{word}" for first in _ELIDED.get(code, "").split() for word in words)
    return frozenset((*words, *elided))
