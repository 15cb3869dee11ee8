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
CONNECTIVES = _words(
    """but and or so yet also however still meanwhile instead moreover furthermore nevertheless
    nonetheless therefore thus then indeed besides otherwise likewise similarly consequently
    hence additionally separately later afterward afterwards finally second secondly third again
    nor plus even elsewhere rather subsequently conversely accordingly regardless next"""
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
# After "the", each of these usually stands for something that the text has already named.
REFERRING_NOUNS = _words(
    """deal agreement accord pact treaty delegation company firm group organization organisation
    agency committee commission panel board council team club party coalition attack attacks
    bombing bombings blast blasts explosion shooting shootings killing killings incident accident
    crash collision fire blaze storm hurricane quake earthquake disaster tragedy outbreak disease
    virus drug report study survey poll statement announcement letter document documents memo
    decision ruling verdict sentence order ban law bill measure legislation proposal plan plans
    project program programme scheme policy move action effort offer request bid merger case suit
    lawsuit trial charges allegations complaint investigation inquiry probe hearing meeting talks
    summit conference negotiations visit trip vote election dispute conflict crisis strike protest
    protests issue problem problems matter question change changes increase results findings
    figures data comments remarks speech interview event ceremony operation raid mission ship
    vessel boat plane aircraft jet train bus car vehicle truck building plant factory site area
    region town village city island school hospital film movie book show game match device product
    system method technique process approach model experiment man woman boy girl child children
    men women couple family pair two three four suspect suspects victim victims defendant
    defendants officer officers official officials spokesman spokeswoman researchers scientists
    authors judge jury owner crew money funds rest latter former others closure repairs damage
    leaders rebels soldiers workers students hostages president minister governor mayor senator
    leader union airline settlement"""
)
# Words of one group can stand for one another: "agreed" makes way for "the deal".
_ALIKE = (
    "deal agreement settlement accord pact treaty agreed",
    "attack bombing blast explosion bomb exploded attacked bombed shooting shot",
    "storm hurricane typhoon cyclone",
    "ship vessel boat ferry tanker crew",
    "plane jet aircraft airliner flight",
    "quake earthquake",
    "fire blaze",
    "company firm corp inc",
    "ruling decision verdict ruled decided",
    "talk negotiation meeting summit conference met",
    "crash accident collision crashed collided struck",
    "case suit lawsuit trial charge charged sued defendant",
    "investigation inquiry probe investigator",
    "bill measure legislation law",
    "plan proposal proposed",
    "report study survey researcher scientist finding result",
    "victim killing killed died",
    "visit trip",
    "vote election voted elected",
    "film movie",
    "car vehicle truck",
)
NOUN_GROUPS = {noun.rstrip("s"): noun.rstrip("s") for noun in REFERRING_NOUNS} | {
    word: group.split()[0] for group in _ALIKE for word in group.split()
}
"""By the word without any final s."""
NEGATIONS = _words("not no never t denied")
"""The "t" is what is left of "n't" once a text is cut at its apostrophes."""
