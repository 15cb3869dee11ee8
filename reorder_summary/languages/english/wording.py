"""The phrases that mark a sentence's part in a document, a meeting or a review."""

import re

from reorder_summary.languages.english.senses import SENSES
from reorder_summary.languages.english.words import WEEKDAYS, any_of
from reorder_summary.languages.signs import Wording
from reorder_summary.text.conventions import one_of

_OWN_WORK = r"(?:this|the present) (?:paper|article|report|study|work|testimony|statement|review)"
_WE_FIND = (
    r"(?:we|our \w+) (?:\w+ ){0,2}?(?:present|propos|introduc|describ|show|demonstrat|f[io]u?nd"
    r"|conclud|recommend|argu|develop|investigat|explor|examin|report|achiev|outperform)"
)

WORDING = Wording(
    definition=re.compile(
        r"(?P<own>This (?:document|manual|guide|book|specification|page|library|program|package))"
        r" (?:is|describes|documents|explains|defines|specifies|provides)\b"
        r"|(?!(?:It|This|That|These|There|Here|He|She|They|We|I|You|What)\b)(?P<subject>[^!?]{1,300}?)"
        r"\b(?:(?:is|are|was|were) (?:an?|the|one of|any)|refers to|is defined as)\b"
    ),
    finding=one_of(
        rf"\b(?:{_OWN_WORK}|{_WE_FIND}|(?:results|experiments|findings) (?:\w+ )?(?:show|suggest"
        r"|indicate|demonstrate)|in (?:conclusion|summary|short)|overall,"
        r"|our (?:main|key|goal|aim))"
    ),
    pointer=one_of(
        r"\b(?:(?:fig(?:ure|\.)?|table|section|sec\.|chapter|appendix|equation|eq\.?|page)s? ?\(?"
        r"(?:\d{1,2}|[A-D]|[IVX]+)\b|see (?:also|above|below)|as follows|the following"
        r"|(?:shown|described|discussed|noted|mentioned|listed) (?:above|below|earlier|previously)"
        r"|(?:next|previous|following|this|last) (?:section|chapter)|(?:rest|remainder) of th\w+"
        r" (?:paper|report)|future (?:work|research)|licen[cs]ed under"
        r"|we (?:also )?(?:analy[sz]ed|interviewed|obtained|visited|selected|met with)"
        r"|[bi][yn] contrast"
        r"|for (?:example|instance))|:$"
    ),
    purpose=one_of(
        r"\b(?:(?:our|the|today's) (?:aim|goal|purpose|objective|topic|task|project|brief)s?\b"
        r"|(?:we're|we are) (?:here|aiming|meeting|designing|developing)|evidence session"
        r"|(?:this|today's) (?:meeting|session|call|talk) (?:is|will)|today,? we)"
    ),
    decision=one_of(
        r"\b(?:decid(?:e|ed)|decisions?|agreed|settled|approved|resolved|action items?|deadline"
        r"|we(?:'ll| will| shall)\b(?! see)|we(?:'re| are) (?:going (?:to|with|for)|gonna)"
        r"|let's (?:go with|go for|use|make|keep|move|drop)|we (?:should|need to|have to|must)"
        r"|by (?:(?:mon|tues|wednes|thurs|fri)day|tomorrow|next week|the end of)"
        r"|motion (?:is )?(?:carrie[sd]|passe[sd]))\b"
    ),
    hesitation=one_of(
        r"(?<![\w'-])(?:u+h+m*|u+m+|e+r+m+|er|eh|ah|h+m+|m+-?h+m+|(?<!\d )mm+|uh-huh)(?![\w'-])"
    ),
    chatter=one_of(
        r"\b(?:you know|I mean|(?:kind|sort) of|kinda|yeah|yep|okay|ok|oh|well,|like,|right,"
        r"|stuff|something|whatever|I (?:don't know|dunno|guess)|sorry|thanks?|hello|hi|I'm|I am"
        r"|good (?:morning|afternoon)|hear me|on mute|my (?:screen|name)|(?:next|this) slide"
        r"|presentation|wrap(?:ping)? up|questions?|lol|haha)(?!\w)"
    ),
    light_words=frozenset(
        """um uh er ah oh mm hmm huh yeah yep yes okay ok alright right well like just really
        actually basically maybe probably perhaps kind kinda sort thing stuff bit lot think thought
        know mean guess suppose say said see look go going gonna wanna want get got make come try
        let good great nice sure thank sorry way time one two need talk meeting i'm i'll i've i'd
        we're we'll we've we'd you're you'll you've they're that's it's there's what's let's don't
        doesn't didn't can't isn't won't cause""".split()
    ),
    personal=re.compile(r"\b(?:[Ii]|[Mm]y|[Mm]e|[Ww]e|[Oo]ur|us)\b(?!\.e)"),
    conversational=re.compile(
        r"\b(?:I|[Mm]y|me|[Yy]ou|[Yy]our|[Ii]t|[Tt]hat's|[Tt]his|here|there)\b"
    ),
    reporting=re.compile(
        rf"\b(?:said|says|told|announced|reported|[Aa]ccording to|on {any_of(WEEKDAYS)})\b"
    ),
    senses=SENSES,
)
