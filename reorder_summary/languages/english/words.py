"""The lists of English words."""

from collections.abc import Iterable
from importlib import resources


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
