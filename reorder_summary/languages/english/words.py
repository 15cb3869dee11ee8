"""The lists of English words and phrases."""

from __future__ import annotations

import re
from collections.abc import Iterable
from importlib import resources

from reorder_summary.languages.language import Patterns, Senses
from reorder_summary.text.conventions import one_of


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def any_of(words: Iterable[str]) -> str:
    """A pattern that matches one of them."""
    return f"(?:{'|'.join(sorted(words))})"


STOP_WORDS = _words(
    (resources.files("reorder_summary") / "models/stop_words.txt").read_text("utf-8")
)
FUNCTION_WORDS = _words(
    """a an the this that these those some any each every all both either neither such other another
    i me my we us our you your he him his she her it its they them their there here what which who
    whom whose when where why how am is are was were be been being do does did done have has had
    having will would shall should can could may might must of in on at by for with from to into
    onto about over under between among through during before after since until against within
    without upon up down out off as than and or but nor if whether because while so not no also
    more most many much very s etc it's what's who's how's don't doesn't didn't isn't aren't"""
)
# Spelt out, because the calendar module's names follow the locale.
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = (
    "January February March April May June July August September October November December"
).split()
SHORT_MONTHS = {month[:3] for month in MONTHS}

# Titles as they are written before a name, where a full stop may follow them.
SHORT_HONORIFICS = _words("Mr Mrs Ms Dr")
SHORT_OFFICES = _words("Sen Rep Gov Gen Col Lt Maj Capt Sgt Adm Prof Rev")
SHORT_TITLES = SHORT_HONORIFICS | SHORT_OFFICES
HONORIFICS = _words("miss sir dame lord lady") | set(map(str.lower, SHORT_HONORIFICS))
TITLES = _words(
    """president minister premier chancellor secretary senator representative congressman
    congresswoman governor mayor king queen prince princess pope emperor sheik sheikh ayatollah
    judge justice general colonel lieutenant captain sergeant admiral commander chief chairman
    chairwoman director commissioner ambassador speaker leader attorney prosecutor sheriff officer
    detective inspector superintendent professor bishop archbishop cardinal coach manager executive
    spokesman spokeswoman spokesperson councillor councilman councilwoman administrator
    secretary-general envoy"""
) | set(map(str.lower, SHORT_OFFICES))
ROLES = TITLES | _words(
    """official lawyer analyst economist scientist researcher engineer doctor physician expert head
    founder co-founder owner author writer editor reporter journalist student teacher resident
    member adviser advisor aide candidate nominee dictator dissident activist rebel suspect driver
    pilot player star singer actor actress artist son daughter wife husband mother father brother
    sister man woman boy girl victim witness worker farmer billionaire businessman lawmaker
    politician diplomat negotiator specialist historian biologist nurse chef master guard striker
    quarterback champion partner deputy chair counsel defendant gunman teenager"""
)
SPEECH_VERBS = _words(
    """said says told tells added adds asked wrote writes noted argued warned insisted explained
    declared announced denied admitted testified replied recalled urged vowed claimed promised
    conceded stressed acknowledged"""
)
# The months from April to August are also given names.
NOT_PEOPLE = _words(
    """north south east west northern southern eastern western new united san santa los las saint st
    lake mount cape port fort gulf party council court house senate congress committee commission
    union states kingdom republic university college school institute association company corp inc
    co ltd group bank fund agency department ministry office bureau service services police army
    navy force forces guard church times post news press journal center centre city county state
    island islands river bridge street road avenue park valley bay sea ocean airport hospital hotel
    club league cup games team airlines airways motors systems nations organization organisation
    board authority administration government parliament assembly foundation society front movement
    act treaty war day hurricane storm typhoon radio television tv network shipping industries
    international national federal american european british french german chinese russian"""
) | set(map(str.lower, WEEKDAYS + MONTHS)) - _words("april may june july august")
NEGATIONS = _words("not no never t denied")
"""The "t" is what is left of "n't" once a text is cut at its apostrophes."""


# Words between two bars say the same. Across a bar, they contradict each other until the semicolon.
_OUTCOMES = """
rise rose risen climb increase grow grew grown growth jump surge soar gain raise higher boost hike
  expand | fall fell fallen drop decline decrease shrink shrank slump plunge slide slid lower cut
  reduce slash tumble dip | unchanged steady;
accelerate quicken faster | slow slower;
approve accept pass ratify endorse uphold upheld grant adopt agree authorise authorize
  | reject refuse veto overturn quash dismiss oppose scrap abandon;
impose introduce enact | lift revoke repeal rescind withdraw withdrew withdrawn;
ban prohibit forbid forbade forbidden outlaw | allow permit legalise legalize;
open reopen | close shut closure;
begin began begun start launch | end finish conclude | sign;
resume restart restore | suspend halt stop pause | cancel | postpone delay defer | continue extend;
win won beat beaten defeat victory | lose lost;
succeed success | collapse failure;
arrest detain | charge indict | convict guilty | acquit clear innocent exonerate | jail imprison
  | release free | escape;
search seek sought missing trap | find found discover locate | rescue;
die dead death kill fatality | alive survive survivor | injure hurt wound injury
  | unhurt unharmed uninjured;
buy bought purchase acquire | sell sold | offer;
profit surplus | loss deficit;
hire appoint recruit | sack oust | resign quit retire;
join enter | leave exit depart | stay remain;
safe | unsafe dangerous contaminated toxic;
legal lawful valid constitutional | illegal unlawful invalid unconstitutional;
true genuine authentic | false fake forged forgery hoax;
confirm admit | retract dispute;
positive | negative;
improve recover | worse worsen deteriorate;
critical | stable | serious severe major | minor mild slight;
strong stronger strengthen tighten | weak weaker weaken ease loosen relax;
welcome praise support | criticise condemn attack;
destroy demolish wreck | damage | intact undamaged spare | repair rebuild rebuilt;
accidental | deliberate intentional arson;
mandatory compulsory | voluntary optional;
temporary | permanent; import | export; include | exclude; upgrade | downgrade;
promote | relegate demote; full | empty; cheap cheaper | expensive dearer
"""
_MEASURES = """
more over above exceed | less fewer under below; up | down;
most majority | few minority | all every everyone;
before earlier early ahead | after later late; last previous ago | next;
north northern | south southern | east eastern | west western;
morning | afternoon | evening | night overnight; today | yesterday | tomorrow;
man men male boy | woman women female girl;
first | second | third | fourth | fifth; half | quarter | double | triple;
hundred | thousand | million | billion bn | trillion; percent % | point;
dollar $ | pound \xa3 | euro \u20ac | yen \xa5;
minute | hour | day daily | week weekly | month monthly | year annual yearly | decade;
millimetre millimeter mm | centimetre centimeter cm | metre meter | kilometre kilometer km | mile
  | inch | feet;
gram | kilogram kilo kg | tonne ton | litre liter | gallon; hectare | acre; celsius | fahrenheit
"""
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
).split()
_TENS = "thirty forty fifty sixty seventy eighty ninety".split()

SENSES = Senses(
    outcomes=tuple(tuple(rivals.split("|")) for rivals in _OUTCOMES.split(";")),
    measures=(
        *(tuple(rivals.split("|")) for rivals in _MEASURES.split(";")),
        tuple(map(str.lower, WEEKDAYS)),
        tuple(map(str.lower, MONTHS)),
    ),
    numbers={word: str(number) for number, word in enumerate(_NUMBERS)}
    | {word: str(10 * number) for number, word in enumerate(_TENS, start=3)}
    | {"dozen": "12", "twice": "2"},
    denying=frozenset(
        """not no never none nobody nothing neither nor cannot without deny denies denied
        fail fails failed unable unlikely hardly against""".split()
    ),
    hedging=frozenset(
        """may might could possibly possible perhaps probably likely alleged allegedly alleges
        reportedly apparently suspected suspect suspects believed believe believes thought feared
        fear fears rumoured rumored unconfirmed claim claims claimed accused if unless whether
        consider considers considering propose proposes proposed proposal threaten threatens
        threatened hope hopes hoped want wants wanted urge urges urged should tried attempted
        seems appears appeared discuss discussed discussing""".split()
    ),
    foretelling=frozenset("will would shall expected due plans planned intends scheduled".split()),
    empty=frozenset(
        """a an the is are was were be been has have had do does did it its their his her
        that which who and also some about around roughly approximately said says say told
        according there""".split()
    ),
    calendar=frozenset(map(str.lower, WEEKDAYS + MONTHS)),
    passive="by",
    saying=re.compile(r"\b(?:said|says?|told|announced|reported|according to)\b"),
    doer=re.compile(
        r"\W*[\w-]+(?:,|['\u2019]s | (?:is|has|was|had|will|said|says|beat|won|lost|cut|\w+ed)\b)"
    ),
    aliases=(
        ("US", "USA", "America", "American", "States"),
        ("UK", "Britain", "British", "Kingdom"),
        ("Netherlands", "Dutch", "Holland"),
        ("France", "French"),
        ("Spain", "Spanish"),
        ("China", "Chinese"),
    ),
    tenses=(frozenset(["is", "are"]), frozenset(["was", "were"])),
    changing=frozenset("now already finally again still longer instead eventually".split()),
)


_OWN_WORK = r"(?:this|the present) (?:paper|article|report|study|work|testimony|statement|review)"
_WE_FIND = (
    r"(?:we|our \w+) (?:\w+ ){0,2}?(?:present|propos|introduc|describ|show|demonstrat|f[io]u?nd"
    r"|conclud|recommend|argu|develop|investigat|explor|examin|report|achiev|outperform)"
)

_EXHIBIT = (
    r"(?:(?:fig(?:ure|\.)?|table|chart|exhibit|appendix)s? ?"
    r"(?:[A-Z]?[\d.-]*\d(?:[a-z]\b)?|[A-D]\b|[IVX]+\b)"
    r"|th(?:e|is) (?:following |next )?(?:figure|table|chart)"
    r"(?= below| above|\W*$| shows| lists))"
)
_SHOWS = (
    "show|list|give|present|provide|summari[sz]e|illustrate|depict|display|report|compare|contain"
    "|describe|detail|plot|plotted|outline"
)
PATTERNS = Patterns(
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
    outcome=re.compile(
        r"^(?!.*\b(?:[Pp]revious(?:ly)?|prior|earlier|stated)\b).*?\b"
        r"(?:[Ww]e (?:also |therefore |are )?(?:conclude|recommend(?:ing)?|show|demonstrate)\b"
        r"|(?:results|experiments|findings) (?:\w+ )?(?:show|suggest|indicate|demonstrate)"
        r"|(?:Congress|Secretary|Administrator|Commissioner|Director|Minister|Government)\b"
        r"[^,.;]{0,60} should|[Ii]n conclusion|outperform)"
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
    signpost=one_of(
        rf"^\W*(?:(?:see|in) )?{_EXHIBIT}"
        r"(?!.{0,30}\b(?:shows?|indicates?|suggests?) that\b)"
        rf"(?:\W*$|,? (?:for|we) "
        rf"|(?:[^,]{{0,30}} )?(?:{_SHOWS})(?:e?s)?\b)|\b(?:refer to|, see) {_EXHIBIT}\W*$"
        rf"|\b(?:is|are|be) (?:\w+ly |also )?(?:(?:{_SHOWS})(?:e?[dn])?|seen|found) (?:in|on|by) "
        rf"(?:the \w+ \w+ of )?{_EXHIBIT}(?: (?:and|to) \S+| below| above)?\W*$"
    ),
    consequence=one_of(
        r"^\W*(?:(?:and |[\w,]+ ){0,2}(?:therefore|thus(?! far)|hence|consequently)"
        r"|accordingly|so(?! (?:far|long|that|many|much)\b|-)"
        r"|as a (?:result|consequence)(?! of (?!th(?:is|at|ese)\b))"
        r"|in consequence|for th(?:is|at|ese) reasons?|(?:because of|due to) th(?:is|at|ese)"
        r"|(?:this|that|it) (?:is|was|may be) (?:\w+ly |in part )?(?:because|why|due to)"
        r"|th(?:is|at) (?:has |in turn )?(?:led|leads|cause[sd]|result(?:s|ed) in|mean[st]))\b"
    ),
    purpose=one_of(
        r"\b(?:(?:our|the|today's) (?:aim|goal|purpose|objective|topic|task|project|brief)s?\b"
        r"|(?:we're|we are) (?:here|aiming|meeting|designing|developing)|evidence session"
        r"|(?:this|today's) (?:meeting|session|call|talk) (?:is|will)|today,? we|our inquiry"
        r"|(?:this is|here for|welcome to) (?:the|our) (?:\S+ ){1,4}meeting|kick-off"
        r"|(?<!note )item \w+,? (?:\S+ ){0,5}is (?:an?|our|the)\b(?! motion))"
    ),
    decision=one_of(
        r"\b(?:decid(?:e|ed)|decisions?|agreed|settled|approved|resolved|action items?|deadline"
        r"|we(?:'ll| will| shall)\b(?! see)|we(?:'re| are) (?:going (?:to|with|for)|gonna)"
        r"|let's (?:go with|go for|use|make|keep|move|drop)|we (?:should|need to|have to|must)"
        r"|by (?:(?:mon|tues|wednes|thurs|fri)day|tomorrow|next week|the end of)"
        r"|motion (?:is )?(?:carrie[sd]|passe[sd]))\b"
    ),
    procedure=one_of(
        r"\b(?:(?:talk\w*|go(?:ing)?|run) (?:about|through|over)|discuss\w*|present(?:ations?)?"
        r"|agenda|minutes|mov\w+ on|next meeting|to note|questions? (?:now|from|on)|the floor"
        r"|(?:start|begin)\w* (?:off )?(?:with|by)|(?:make|take) (?:a|the|some) decisions?)\b"
    ),
    retraction=one_of(
        r"\b(?:(?:scra(?:p|tch)|strike|disregard|undo|(?<!n't )(?<!not )(?<!to )(?<!I )"
        r"(?:forget|ignore))\b(?<!from scratch)|scrapp(?:ed|ing)|cancel\w*"
        r"|call(?:ed|ing)? (?:\w+ ){0,3}off"
        r"|(?:is|are|'s) off(?=[.,;!]| (?:then|for|until|the table))|withdr[ae]w\w*|rescind\w*"
        r"|revok\w+|revers(?:e|ed|ing)|overturn\w*|overrul\w+|retract\w*|revert\w*|abandon\w*"
        r"|tak(?:e|ing) (?:\w+ )?back|second thoughts?|change of plans?|chang\w+ (?:my|our) minds?"
        r"|correction|I misspoke|never mind|postpon\w+|reschedul\w+|shelv(?:e|ed|ing)|on hold"
        r"|(?:not|n't) (?:be )?(?:go(?:ing)? ahead|happening)|no longer (?:stands|applies)"
        r"|(?:no|wait|sorry|actually),? make (?:that|it)|(?<!\w )make that|after all(?=[.!,]))\b"
    ),
    revision=one_of(
        r"\b(?:instead|(?<!\w )(?:actually|wait|make it)|in that case|no longer|any ?more(?=[.!,])"
        r"|let's not|we(?: won't| can't| cannot|'re not| are not| will not)|(?:is|are|will) now"
        r"|(?:we|let's|'ll|'re|will|is|are|has|have|been) (?:mov|chang|switch|slip|delay|drop)\w*"
        r"\b(?! on\b)|(?:moves|changes|switches|slips) to|stick(?:ing)? (?:with|to)"
        r"|(?:push|put|bring|brought)\w* (?:\w+ ){0,3}(?:back|off|forward)|go(?:ing)? back to)\b"
    ),
    particular=one_of(
        r"\d|\b(?:\w+day|tomorrow|january|february|march|april|(?-i:May)|june|july|august|\w+ember"
        r"|october|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen"
        r"|\w+tie)th|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
        r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)\b"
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
    pleasantry=one_of(
        r"\b(?:(?:pleased|delighted|like|want|pleasure) to (?:welcome|thank)|(?:can|may) I welcome"
        r"|apologies for absence|how are you(?: all| doing| today)?(?=[,?])"
        r"|(?:how (?:was|is)|how's|did you have an?) (?:\w+ ){1,2}"
        r"(?:weekend|holiday|vacation|trip|journey|family|break))\b"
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
    loose=one_of(
        r"^(?:it|its|they|their|he|she|his|her|that|these|those|both|and|but|so|or|also|plus|then"
        r"|however|otherwise|again|other than|nonetheless|besides)\b"
        r"|\b(?:too|as well|though|either)\W*$"
    ),
    occasion=one_of(
        r"\b(?:yesterday|today|tonight|ago|th(?:is|at) (?:time|trip|day)|(?:first|last|next) time"
        r"|ordered|bought|purchased|came|went|got|arrived|asked|told|tried|decided|stayed|flew"
        r"|husband|wife|son|daughter|(?:boy|girl)?friend)\b"
    ),
    conversational=re.compile(
        r"\b(?:I|[Mm]y|me|[Yy]ou|[Yy]our|[Ii]t|[Tt]hat's|[Tt]his|here|there)\b"
    ),
    reporting=re.compile(
        rf"\b(?:said|says|told|announced|reported|[Aa]ccording to|on {any_of(WEEKDAYS)})\b"
    ),
    senses=SENSES,
)
