"""How English is abbreviated, hyphenated, laid out and spoken, for cleaning and splitting it."""

from __future__ import annotations

import gzip
import re
from functools import cache
from importlib import resources

from reorder_summary.languages.english.words import (
    SHORT_MONTHS,
    SHORT_OFFICES,
    SHORT_TITLES,
    any_of,
)
from reorder_summary.text.conventions import Conventions, one_of

_PREFIXES = frozenset("self non ex all cross half well ill anti pro co e x".split())
_ENDINGS = frozenset(
    "ing ed er ers es ly al able ness less ment ments ship ships ion ions ally ate ated ant ance "
    "age ism ist ists ous ive ful ward hood king ting ring ping sing son ton man men land".split()
)
_BEGINNINGS = frozenset("con com pre per dis mis sub inter under over out for trans".split())
_SHORTEST_PART = 3


def is_word(word: str) -> bool:
    """Whether the shipped word list has it."""
    return word in _known_words()


def is_compound(left: str, right: str, in_compound: bool) -> bool:
    """Whether a hyphen between these is a compound's own, and not only a break at a line's end."""
    if right in _ENDINGS or left in _BEGINNINGS:
        return False
    is_long = in_compound or min(len(left), len(right)) >= _SHORTEST_PART
    return right in _known_words() and (left in _PREFIXES or (is_long and left in _known_words()))


@cache
def _known_words() -> frozenset[str]:
    listing = resources.files("reorder_summary") / "models/words.txt.gz"
    return frozenset(gzip.decompress(listing.read_bytes()).decode().split())


_USUAL_OPENERS = "The|An?|It|In|On|At|As|After|When|This|There|He|She|They|We"
_SENTENCE_OPENER = rf"(?:{_USUAL_OPENERS}|That|These|But|Neither|Both|His|Her|Their|No|Later) [a-z]"
# Names that are spelt like abbreviations.
_SHORT_NAMES = set("Hon Ed Jan Max Del Sun Mar Ave Pa Wash Penn Ill Miss Mass Co Ma".split())
_BEFORE_A_NUMBER = (
    r"[Ff]igs?|[Ee]qn?s?|[Rr]efs?|Tab|[Ss]ect?|[Cc]h(?:ap)?|[Vv]ols?|pp|[Pp]aras?|Arts?|Nos|Thm"
    r"|Exp|approx|ca|resp|Supp|Stat|Reg|Cir|App|Ct|Ed|Rep|So|cl|Rptr|Dist|Ex"
    r"|Re?pt|Res|Doc|Amdt|Hrg|Proc|Rul|Pub|Pts?|Div|Rm|Ste|Apt|Rte|Hwy|Bldg|[Ee]xt|[Tt]el|Prop|[Ee]st"
    r"|Exh|Sched|Att|Appx|Chs|Secs|Subs?ec|[Ss]ubd|Def|Lem|Alg|Illus|Ord|Op|Ver|avg"
    r"|[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4}"  # no word is without a vowel
)
# Ranks and offices that stand before a name, singly or in the plural.
_RANKS = (
    r"(?:Cmn?dr|Cdr|Comdr|Det|Insp|Supt|Cpl|Pfc|Pvt|Spc|Sgt|Brig|Lieut|Ens|Ofc|Dep|Asst|Atty|Amb"
    r"|Msgr|Fr|Sen|Rep|Gov|Gen|Capt|Lt|Col|Dr|Prof|Messr|Cllr)s?"
)
# The words that legal citations abbreviate. A stop between two of them ends nothing.
_LEGAL = (
    r"Fed|Civ|Crim|Evid|App|Supp|Cir|Ct|Stat|Reg|Rev|Ann|Const|Proc|Bankr|Cong|Sess|Pub|Rptr|Super"
    r"|Dist|Admin|Exec|Amend|Cal|Tex|Ed|Re?pt|Res|Con|Doc|Amdt|Hrg|[A-Z]"
)
_INNER_STOP = re.compile(
    r"\b(?:Ms(?=\. [A-Z])"
    rf"|{_RANKS}(?=\.-|\. (?!{_SENTENCE_OPENER})[A-Z])"
    r"|[A-Z][a-z]{1,3}(?=\. [a-z]{2})"
    rf"|{any_of(SHORT_MONTHS - {'May'} | {'Sept'})}(?=\. \d)"
    r"|[ap]\.m(?=\. (?:[A-Z][a-z]{2,5}day|[A-Z]{1,2}[DMS]T|[CEMP]T|UTC|Eastern|Central|Pacific)\b)"
    rf"|(?:{_BEFORE_A_NUMBER})(?=\. [(\[~]?(?:[A-Z]?\d|[IVX]+\b(?! [a-z])))"
    rf"|(?:{_LEGAL})(?=\. (?:(?:{_LEGAL})\.|\xa7|Code\b|No\. ))"
    r"|(?<=\. )[A-Z](?=\. \d)|(?<=\b[A-Z]\.)[A-Z][a-z]{1,3}(?=\. \d)"
    r"|(?:U\.S\.C|C\.F\.R)(?=\. [\d\xa7])"
    r"|Suppl?(?=\. (?:Table|Fig|Data|Material|Note))"
    r"|et al(?=\. [(\[a-z\d])"
    r"|(?:P\.){1,2}S|(?:e\.g|i\.e|cf|vs|viz|approx|incl)"
    r"|(?:(?:[a-z]\.){1,2}[a-z]|spp?|var|subsp|resp|wt|vol|conc|temp|et seq)(?=\. [a-z])"
    r")\."
)
# Words that sentencex takes for abbreviations, where they end a sentence.
_LAST_WORD = re.compile(
    rf"(?<=, [RDI]-)[A-Z][A-Za-z.]{{1,6}}(?=\. [\"\u201c]?[A-Z])"
    rf"|(?<=[a-z] ){any_of(SHORT_OFFICES | _SHORT_NAMES)}(?=\. [\"\u201c]?{_SENTENCE_OPENER})"
    r"|\b(?:[Mm]ay|[Mm]e|[Aa]rt|arc|ark|con|fed|fig|ill|miss|no|[Oo][Kk]|ore|[Mm]m|[Ii][Dd]|DC|LA"
    r"|Ken|Fed|etc|min|mins|sec|hr|hrs)(?=\. [\"\u201c]?(?:[A-Z][a-z]|[AI]\b[^.]))"
)
_SPOKEN_OPENERS = (
    dict.fromkeys(("so", "but", "okay", "now", "anyway", "however", "meanwhile", "well"), 3)
    | dict.fromkeys(("i", "we", "he", "she", "they", "there", "then", "and"), 2)
    | dict.fromkeys(("it", "this", "you", "the", "if", "when"), 1)
)
_NEVER_LAST = frozenset(
    "a an the of to in on at by for with from and or but so that which who if when because as is "
    "are was were be has have had said then my our their its his about into".split()
)
_FURNITURE = re.compile(
    r"^[ \t]*(?:[-\u2014\[(] ?)?(?:"
    r"advertisements?|sponsored(?: content)?|skip (?:ad|advertisement|to (?:main )?content)"
    r"|(?:advertisement\W{1,4})?(?:story|article|content) continues.{0,40}"
    r"|(?:advertisement\W{1,4})?(?:continue reading|scroll to continue).{0,40}"
    r"|(?:sign up|subscribe) (?:for|to|here|now).{0,80}(?:newsletters?|alerts|inbox).{0,60}"
    r"|(?:click|tap) here\b.{0,120}|follow us on .{0,80}|share (?:this|on)(?: \w+){0,3}:?"
    r"|(?:read more|read also|read next|also read|see also|related(?: \w+)?):.{0,160}|read more"
    r"|(?:copyright ?\xa9?|\xa9) ?(?:\(c\) )?\d{4}\b.{0,200}|all rights reserved"
    r"|(?:photo|image)(?: credit| source| caption| copyright)?:.{0,160}|(?:hide|toggle) caption"
    r"|(?:main articles?|further information):.{0,160}|from wikipedia, the free encyclopedia"
    r"|(?:this article is about .{1,150}\. )?for (?:other uses|the [^.]{1,80}), see .{1,150}"
    r"|not to be confused with .{1,100}|jump to (?:navigation|search|content).{0,20}"
    r"|!(?:note|tip|important|warning|caution)|!!! \w+.{0,60}|- (?:function|macro|variable): .*"
    r")(?: ?[-\u2014\])])?\.?[ \t]*$",
    re.IGNORECASE | re.MULTILINE,
)
_LICENCE = one_of(
    r"^permission is (?:hereby )?granted(?: to copy|, free of charge| to make)"
    r"|^this (?:program|library|software|file|manual|document) is (?:free software|distributed in)"
    r"|^the software is provided .as is|^licensed under the |^you should have received a copy"
    r"|^copyright ?(?:\xa9|\(c\)|c\W|\d{4}[-\u2013,\d ]* (?-i:[A-Z]|by))"
    r"|^this (?:work|article) is (?:licensed|distributed) under"
)
_BANNER = one_of(
    r"^(?:we|this (?:web)?site|our (?:web)?site)(?: and our partners)? (?:\w+ )?uses? (?:\w+ ){0,2}"
    r"cookies(?:\W*$|[^.]*\b(?:(?:web)?site|experience|ads|personali|analy|traffic|you\b|services))"
    r"|^you can \w+ your (?:cookie|privacy|consent) (?:preferences|settings|choices)[^,]*$"
    r"|^(?:(?:accept|reject|allow|decline|manage)(?: all| additional| optional)?"
    r"(?: cookies| preferences| settings)?\W*){1,4}$|^by (?:clicking|continuing|using)\b.{0,150}"
    r"(?:cookie|privacy policy|terms of)|^please (?:enable|turn on) javascript"
    r"|^skip to (?:main )?content|\b(?:sign up|subscribe) (?:for|to) our (?:\w+ ){0,3}newsletter"
    r"|\bthis (?:e-?mail|message|communication|transmission)\b.{0,120}\b(?:is|are|may be"
    r"|(?:may )?contains?) (?:\w+ ){0,3}(?:confidential|privileged|intended (?:only|solely))"
    r"|\bif you (?:are not the intended recipient"
    r"|(?:have )?received? (?:this|it)\b.{0,30} in error.{0,80}\b(?:sender|delete|notify))"
    r"|^please consider the environment before|^you (?:are receiving|received) this \w+ because"
    r"|\bunsubscribe (?:from this|here|at any time)|^to unsubscribe\b|^view this e-?mail in"
    r"|^caution: this e-?mail originated|\bregistered in (?:england|scotland)\b.{0,60}\d{5}"
)

CONVENTIONS = Conventions(
    code="en",
    inner_stop=_INNER_STOP,
    last_word=_LAST_WORD,
    title_or_name=re.compile(rf"\b[A-Z][a-z]+ {any_of(SHORT_OFFICES)}(?=\. )"),
    ends_in_abbreviation=re.compile(rf"\b(?:{any_of(SHORT_TITLES)}|St|[A-Z]|[ap]\.m)\.$"),
    ends_unfinished=re.compile(r"\b(?:the|an?|of|to|and|or|in|at|by|for|with|from|said)$"),
    byline=re.compile(r"(?:By|BY|[Ww]ritten by|Reported by):? [A-Z][\w.'\u2019-]*,? [A-Z]"),
    sentence_opening=re.compile(rf"[\"\u201c]?(?:{_USUAL_OPENERS}|More) [a-z\d]"),
    minor_words=frozenset("a an and as at by for in of on the to with".split()),
    spoken_openers=_SPOKEN_OPENERS,
    never_last=_NEVER_LAST,
    conversation=one_of(
        r"\?|\b(?:i|my|we|our|you|your|let|yes|yeah|okay|ok|please|thanks|agreed)\b"
    ),
    is_word=is_word,
    is_compound=is_compound,
    suspending_words=frozenset(("and", "or", "to")),
    furniture=_FURNITURE,
    worded_note=re.compile(
        r"(?:note|nb) \d+|edit|update|(?:when|who|which|why|by whom|according to whom)\?"
        r"|[a-z ]{1,30} needed|failed verification|dubious[^\[\]]{0,20}"
    ),
    certain_note=re.compile(r" ?\[(?:citation|clarification) needed\]", re.IGNORECASE),
    boilerplate_heading=one_of(
        r"acknowledge?ments?|(?:staff )?acknowledge?ments? and \w+|see also|external links"
        r"|related (?:articles|stories|posts)|key ?words"
        r"|further reading|copyright(?: notice)?|copying(?: information)?|licen[cs]e|legal notices?"
        r"|gnu (?:free documentation|general public) license|competing interests?"
        r"|conflicts? of interests?|authors?'? contributions?|about the authors?"
        r"|data availability(?: statement)?|cookies on .{1,30}|cookie (?:settings|consent|notice)"
    ),
    sources_heading=one_of(
        r"references?(?: and notes| cited| list)?|(?:select(?:ed)? )?bibliography|works cited"
        r"|literature(?: cited)?|(?:foot|end)?notes(?: and references)?|sources|citations"
    ),
    contents_heading=one_of(
        r"(?:table of )?contents|list of (?:figures|tables|illustrations)|(?:\w+ )?index"
    ),
    abstract_heading=one_of(
        r"abstract|(?:executive )?summary|key (?:findings|points|messages)|highlights|tl;dr"
        r"|(?:results )?in brief"
    ),
    opening_heading=one_of(r"(?:introduction|overview|description|purpose|about|what is)\b.*"),
    closing_heading=one_of(
        r".*\b(?:conclusions?|concluding|recommendations|closing remarks)\b.*|summary and .*"
    ),
    aside_heading=one_of(
        r"(?:appendi|annex|supplement|glossary|(?:related|previous|prior) (?:work|research)).*"
    ),
    notice=_LICENCE,
    banner=_BANNER,
    promotion=one_of(
        r"^(?:please )?(?:subscribe|sign up|donate|follow .{1,40} on|contact us|click)\b"
        r"|\b(?:our|its) (?:\w+ ){0,2}(?:newsletters?|readers|journalism)\b|readers like you"
        r"|rights reserved|^got a (?:story|tip)"
    ),
    caption=one_of(r"(?:fig(?:ure|\.)|table|chart|exhibit|plate) ?[A-Z]?\d[\d.-]*(?:[:.|] | \W )"),
)
