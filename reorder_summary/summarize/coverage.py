"""The `coverage` summariser: the editor, or the user's language model, picks from a shortlist."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from reorder_summary.arrays import Flags, Floats, probabilities
from reorder_summary.collection.articles import Collection, Kind
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import Concepts
from reorder_summary.editor.facts import corrections
from reorder_summary.editor.kind_features import Skimmed, SkimmedShortlist
from reorder_summary.editor.network import Features, Network, Table, shipped_network
from reorder_summary.editor.picking import (
    LEAST_SHARE,
    MOST_STEPS,
    Rules,
    best_summary,
    faults_after,
)
from reorder_summary.editor.shortlist import Material, Shortlist
from reorder_summary.editor.skim import common_cues, document_cues, review_cues, skim, speech_cues
from reorder_summary.languages.language import Language
from reorder_summary.options import Budget, LanguageModel
from reorder_summary.summarize.baselines import textrank
from reorder_summary.summarize.llm import Request, ask, unit_of
from reorder_summary.summarize.opinions import Opinions
from reorder_summary.summarize.query import relevance
from reorder_summary.summarize.selection import REPEAT_COSINE, select
from reorder_summary.text.words import tokens

QUERY_EMPHASIS = 8.0
"""How many times more the words of a sentence that answers the query count."""
_OPENS_WITHIN = 5
# Both are in sentences of the usual length.
_ROOM_FOR_AN_OUTCOME, _MOST_UNUSED = 4, 1


@dataclass(frozen=True)
class CandidateMask:
    """Which candidates may be picked, and where."""

    offered: Flags
    may_stop_early: bool = False
    """Much was ruled out, as old or beside the point, so the rest need not fill the budget."""
    close_articles: Flags | None = None
    """Given if a program grouped the articles, so that some may tell a different story."""
    openings: Flags | None = None
    """Given if only some of the candidates may open."""


def material_of(candidates: Candidates, budget: Budget, query: str | None = None) -> Material:
    """Weigh what the candidates say, with more weight for what answers the query."""
    relevant = relevance(candidates, query)
    content = Concepts(candidates, textrank(candidates)).content(1 + QUERY_EMPHASIS * relevant)
    return Material(candidates, content, budget, relevant, query)


def skimmed(
    candidates: Candidates, budget: Budget, query: str | None, opinions: Opinions | None
) -> Skimmed:
    """`material_of` for text that is not news. Reviews come with their `opinions`."""
    relevant, ranks = relevance(candidates, query), textrank(candidates)
    is_speech = candidates.collection.kind is Kind.SPEECH
    taken_back = corrections(candidates) if is_speech else {}
    # Whoever asks about a decision wants to know what became of it.
    for earlier, later in sorted(taken_back.items()):
        relevant[later] = max(relevant[later], relevant[earlier])
    cues = cues_of(candidates, ranks, opinions, taken_back)
    odds = skim(candidates, cues)
    emphasis = 1 + QUERY_EMPHASIS * relevant
    content = Concepts(candidates, ranks).skimmed(probabilities(odds), emphasis)
    return Skimmed(
        candidates,
        content,
        budget,
        relevant,
        query,
        cues=cues,
        odds=odds,
        stances=opinions.stances if opinions else None,
        corrections=taken_back,
    )


def cues_of(
    candidates: Candidates, ranks: Floats, opinions: Opinions | None, taken_back: dict[int, int]
) -> Table:
    """All that the first reading knows of each candidate, apart from its words."""
    own: Features
    if opinions:
        own = {**opinions.cues(), **review_cues(candidates), **Concepts(candidates, ranks).echoes()}
    elif candidates.collection.kind is Kind.SPEECH:
        own = speech_cues(candidates, taken_back)
    else:
        own = document_cues(candidates)
    return Table.of({**common_cues(candidates, ranks), **own})


def network_for(language: Language, use: str = "pick") -> Network:
    """The weights that pick news or edit a summary, or with "cut" those for want of articles."""
    return shipped_network(use if language.encoder else f"{use}-no-judge")


def choose(material: Material, mask: CandidateMask, llm: LanguageModel | None = None) -> list[int]:
    """Places among the candidates, and for news in reading order. There is always at least one."""
    if not isinstance(material, Skimmed):
        return _choose(material, mask, llm)
    if (telling := mask.offered & ~material.signposts).any():
        mask = replace(mask, offered=telling)
    chosen = _choose(material, mask, llm)
    if kept := material.standing(chosen):
        return kept
    last_word = chosen[0]
    while last_word in material.corrections:
        last_word = material.corrections[last_word]
    return [last_word]


def _choose(material: Material, mask: CandidateMask, llm: LanguageModel | None) -> list[int]:
    candidates, members = material.candidates, material.most_promising(mask.offered)
    if llm and (material.costs[members] <= material.room).any():
        return [members[n] for n in ask(llm, request_for(material, members))]
    if isinstance(material, Skimmed):
        own = SkimmedShortlist(material, members)
        network = shipped_network(candidates.collection.kind.name.lower())
        # The search would seldom reach "We therefore recommend" by way of its reason.
        own.costs = own.costs + own.costs @ own.reasons
        found = best_summary(own, network, rules_for_a_set(own, network, mask))
        found += np.flatnonzero(own.reasons[:, found].any(axis=1)).tolist()
    else:
        shortlist = Shortlist(material, members)
        found = best_summary(
            shortlist, network_for(candidates.language), rules_for(shortlist, mask)
        )
    chosen = [members[n] for n in dict.fromkeys(found)]
    is_cut_short = len(chosen) == MOST_STEPS or (
        material.counts_sentences and len(chosen) < material.room
    )
    if chosen and not is_cut_short:
        return chosen
    # No sentence fits, or the budget has room for more than the editor reads.
    promise = np.where(mask.offered, material.promise, -np.inf)
    filled = select(candidates, promise, material.budget, chosen)
    return list(dict.fromkeys([*chosen, *filled]))


def is_boilerplate(collection: Collection) -> bool:
    """Whether even its best opening is likely to be junk, as on a page that only asks to log in."""
    if not collection.language.is_english:
        return False
    candidates = Candidates(collection, cut_datelines=True, by_content=True)
    first = np.flatnonzero(candidates.positions < _OPENS_WITHIN)[: 3 * _OPENS_WITHIN].tolist()
    shortlist = Shortlist(material_of(candidates, Budget()), first)
    risks = faults_after(shortlist, network_for(collection.language), [])
    best = (risks["junk"] + risks["opening"]).argmin()
    return bool(max(-np.expm1(-risks["junk"][best]), shortlist.judged.not_content[best]) > 0.5)


def request_for(material: Material, members: list[int]) -> Request:
    """What a language model is shown."""
    candidates = material.candidates
    return Request(
        [candidates.texts[n] for n in members],
        [(int(candidates.articles[n]), str(candidates.sentences[n].date or "")) for n in members],
        material.costs[members].astype(int).tolist(),
        unit_of(material.budget),
        int(material.room),
        material.query,
        [place for place, n in enumerate(members) if n in material.given],
    )


def rules_for(shortlist: Shortlist, mask: CandidateMask) -> Rules:
    """What the manual promises of every summary."""
    members, each, pairs = shortlist.members, shortlist.of_sentences, shortlist.of_pairs
    same_article = pairs.column("same_article") > 0
    wordings = np.unique([" ".join(tokens(t)) for t in shortlist.texts], return_inverse=True)[1]
    is_copy = (pairs.column("words") > REPEAT_COSINE) | (wordings[:, None] == wordings)
    clash = is_copy | (pairs.column("other_toll") > 0) | (each.column("revised") > 0)
    if same_article.all():
        clash |= pairs.column("goes_back") > 0
    may_open = each.column("revised") == 0
    if mask.openings is not None and mask.openings[members].any():
        may_open = mask.openings[members]
    # From the body of a loosely related article, a sentence would seem part of the wrong story.
    may_follow = np.ones_like(same_article)
    if mask.close_articles is not None:
        articles = shortlist.material.candidates.articles[members]
        close = mask.close_articles[np.ix_(articles, articles)]
        may_follow = close | same_article | (each.column("lead") > 0)
    relevant = each.column("relevance")
    best_answers = (relevant > 0) & (relevant == relevant.max())
    least_share = LEAST_SHARE * (not mask.may_stop_early)
    rules = Rules(may_open, may_follow, clash, best_answers, least_share)
    is_news = shortlist.material.candidates.collection.kind is Kind.NEWS
    return _with_people_known(rules, shortlist) if is_news else rules


def _with_people_known(rules: Rules, shortlist: Shortlist) -> Rules:
    """Readers forgive a loose name, and cannot see a wrong "she", so no label teaches these."""
    namings, surfaces = shortlist.judged.namings, shortlist.judged.surfaces
    is_met = [[b.shortened <= a.introduces | a.assumes for b in namings] for a in namings]
    # One that opens its article has nothing to follow. Neither rule may cost a query its answer.
    is_free = rules.one_of | (shortlist.of_sentences.column("lead") > 0)
    bound = np.array([each.bound for each in surfaces]) & ~is_free
    clear = rules.may_open & ~bound & (is_free | [not each.shortened for each in namings])
    has_clear = (shortlist.costs[clear] <= shortlist.material.room).any()
    return replace(
        rules,
        may_open=clear if has_clear else rules.may_open,
        may_follow=rules.may_follow & (np.array(is_met) | rules.one_of),
        bound=bound,
    )


def rules_for_a_set(shortlist: SkimmedShortlist, network: Network, mask: CandidateMask) -> Rules:
    """`rules_for`, and what the manual promises of documents, meetings and reviews."""
    material, members, rules = shortlist.material, shortlist.members, rules_for(shortlist, mask)
    kind, is_needy = material.candidates.collection.kind, np.isin(members, list(material.needs))
    may_follow, one_of, least_share = rules.may_follow, rules.one_of, rules.least_share
    is_wanted, clash = ~material.signposts[members], rules.clash
    if kind is Kind.DOCUMENT and material.query is None:
        # A document is read in its own order, so nothing may stand above its opening.
        same_article = shortlist.of_pairs.column("same_article") > 0
        may_follow = may_follow & ~np.tril(same_article)
        one_of = material.outcomes[members] & (material.room_in_sentences >= _ROOM_FOR_AN_OUTCOME)
    if kind is Kind.SPEECH and material.query is None and not material.counts_sentences:
        is_wanted = ~material.pleasantries[members]
    if kind is Kind.REMARKS and material.query is None and not material.counts_sentences:
        is_wanted = shortlist.worth_telling(faults_after(shortlist, network, [])["trivia"])
        clash = clash | shortlist.at_odds()
    if kind is not Kind.SPEECH and not mask.may_stop_early:
        # The editor's own summaries were short, so it would leave a third of a long one unused.
        least_share = max(least_share, 1 - _MOST_UNUSED / material.room_in_sentences)
    is_bound = is_needy & ~shortlist.reasons.any(axis=0)
    may_follow = np.where(is_bound, shortlist.supplies(material.needs), may_follow) & is_wanted
    return Rules(rules.may_open & ~is_needy & is_wanted, may_follow, clash, one_of, least_share)
