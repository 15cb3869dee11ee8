"""The English words on which a fact turns."""

from __future__ import annotations

import re

from reorder_summary.languages.english.words import MONTHS, WEEKDAYS
from reorder_summary.languages.signs import Senses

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
