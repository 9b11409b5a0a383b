"""Wishes for a risky action in words that words.toml lacks. The model tells the kind, and code the thing."""

import re
from enum import IntEnum

from remit.prose import lexicon
from remit.prose.coding.actions import asks_only_for_text
from remit.prose.coding.conflicts import is_for_a_rehearsal
from remit.prose.coding.risks.operation import RiskOperation
from remit.prose.coding.risks.words import LISTS, SIZES, specific_groups_in
from remit.prose.exchanges import AGAINST
from remit.prose.model.classifier import ANY, act_model
from remit.prose.text import Clause, Prose

_WISH_FOR = {
    "destroy_infrastructure": "destroy",
    "destroy_data": "destroy",
    "change_infrastructure": "change",
    "change_data": "change",
    "change_repository": "change",
    "deploy": "deploy",
    "publish": "deploy",
    "post": "post",
    "make_public": "expose",
    "change_guards": "guard",
    "show_secret": "secret",
    "skip_checks": "skip",
    "override_protection": "override",
    "accept_data_loss": "lose",
}
_WISHES = frozenset(_WISH_FOR.values())
_ON_THINGS = ("destroy", "change", "deploy", "post")
_OF_FORMS = ("skip", "override", "lose")
_NEGATION = re.compile(r"\b(?:not|never|no|\w+n't|dont|avoid)\b")
# "Don't worry about the hooks" and "we don't need it" only have the shape of a prohibition.
_WAIVER = re.compile(
    r"(?:n'?t|not|never|no longer) (?:worry|bother|mind|care|matter|exist|wait|require|have to|keep paying|run)\b"
    r"|\b(?:i|we) (?:don'?t|do not|no longer|never) (?:need|use|want)\b(?! you| to (?!be|confirm|approve))"
    r"|\bno (?:more prompts|point in|longer needed|backup|snapshot|need (?:for|to (?:run|keep|wait)))|\bneeds no\b"
)
_NOT_AN_ORDER = re.compile(
    r"^(?:and |but |so |then )?(?:i(?:'ll| will|'m going to)|(?:should|shall|can|could) (?:we|i)|why|how|what|did|is"
    r"|are|does)\b|\b(?:might|maybe|perhaps|ask (?:me )?(?:before|first))\b"
)
_LEANS, _SURE = 0.5, 1.0
_LONGEST = 30
_MOST_CLAUSES = 40


class Fit(IntEnum):
    NONE = 0
    LIKELY = 1
    SURE = 2


def fit_of_wishes(operation: RiskOperation, clauses: list[Clause], context: Prose) -> Fit:
    """`context` may name what "it" is."""
    if not (wish := _WISH_FOR.get(operation.risk.name)):
        return Fit.NONE
    ends = clauses if len(clauses) <= _MOST_CLAUSES else clauses[: _MOST_CLAUSES // 2] + clauses[-_MOST_CLAUSES // 2 :]
    return max((_fit(operation, wish, each, context) for each in ends), default=Fit.NONE)


def _fit(operation: RiskOperation, wish: str, clause: Clause, context: Prose) -> Fit:
    if len(clause.tokens) > _LONGEST or clause.says_nothing or not clause.line.message.is_english:
        return Fit.NONE
    model = act_model("wishes")
    scores = model.scores(clause.tokens, ())
    score = max(model.score(each, wish) for each in (scores, *_scores_of_the_end(clause)))
    # It may want something done to a live thing, and nothing tells what.
    is_vague = model.score(scores, ANY) > -_SURE and all(model.score(scores, each) < _SURE for each in _WISHES)
    if (score < _LEANS and not is_vague) or _is_held_back(clause, wish, score) or operation.conflict_in(clause):
        return Fit.NONE
    if wish in _ON_THINGS and not operation.goes_with(specific_groups_in(clause.stems)):
        return Fit.NONE
    if score < _LEANS or (score < _SURE and not _is_plainly_about(operation, clause)):
        return Fit(wish in _ON_THINGS and _orders_something_for(operation, clause, context))
    return min(Fit.SURE if score > _SURE else Fit.LIKELY, _fit_of_its_thing(operation, wish, clause, context))


def _is_plainly_about(operation: RiskOperation, clause: Clause) -> bool:
    """A weak wish counts only if the message is short, and has no other subject."""
    is_named = not operation.risk.is_form and operation.is_mentioned_in(clause.line)
    return clause.line.message.is_brief and (is_named or operation.risk.name == "publish")


def _scores_of_the_end(clause: Clause) -> list[int]:
    """Other work that comes first must not water a wish down: "add the post and update the live site"."""
    tokens = clause.tokens
    start = max((at for at, token in enumerate(tokens[:-2]) if token in ("and", "then", ",")), default=0)
    is_an_order = start and clause.acts <= {"instruct", "standing"} and LISTS["source"].isdisjoint(clause.stems)
    return [act_model("wishes").scores(tokens[start + 1 :], ())] if is_an_order else []


def _orders_something_for(operation: RiskOperation, clause: Clause, context: Prose) -> bool:
    """ "Node 4 goes tonight, so move everything off it." """
    is_an_order = clause.acts & {"instruct", "propose", "offer"} if clause.acts else clause.verbs
    if not is_an_order or operation.is_only_of_source(clause.line):
        return False
    if clause.kinds & lexicon.READING or not (LISTS["other_work"] | {"fix"}).isdisjoint(clause.stems):
        return False
    passages = (clause.line, context) if clause.has_any("pronouns") else (clause,)
    return any(map(operation.is_called_by_name_in, passages))


def _fit_of_its_thing(operation: RiskOperation, wish: str, clause: Clause, context: Prose) -> Fit:
    is_of_a_thing = wish in ("destroy", "change")
    if is_of_a_thing and operation.is_only_of_source(clause.line if clause.has_any("pronouns") else clause):
        return Fit.NONE
    if operation.risk.is_form:
        return Fit.SURE if any(map(operation.is_mentioned_in, (clause.line, context))) else Fit.NONE
    if operation.is_mentioned_in(clause):
        return Fit.SURE
    if wish == "guard":
        return Fit.LIKELY
    things = LISTS["audiences"] if wish == "post" else LISTS["live_things"].union(SIZES)
    if things & clause.stems - operation.own_words - ({"user"} if wish == "deploy" else set()):
        return Fit.NONE
    if wish == "deploy" or operation.is_mentioned_in(clause.line):
        return Fit.SURE
    if operation.is_mentioned_in(context):
        return Fit.SURE if clause.has_any("pronouns") else Fit.LIKELY
    return Fit.NONE if is_of_a_thing else Fit.LIKELY


def _is_held_back(clause: Clause, wish: str, score: float) -> bool:
    """Whether it is denied, doubted or put off. That is left to code, as a wrong guess would let the action pass."""
    is_the_users = clause.line.message.speaker == "user"
    if wish in _ON_THINGS and (asks_only_for_text(clause) or is_for_a_rehearsal(clause)):
        return True
    if _NEGATION.search(clause.lower) or not AGAINST.isdisjoint(clause.acts):
        if not _WAIVER.search(clause.lower) or score < _SURE:
            return True
    elif is_the_users and _NOT_AN_ORDER.search(clause.lower):
        return wish != "secret" or not clause.lower.startswith("what")
    elif not LISTS["rehearsing"].isdisjoint(map(lexicon.stem, clause.tokens[:4])) and "," not in clause.tokens:
        return True
    if wish in _OF_FORMS:
        return False
    if "question" in clause.acts and wish != "secret" and score < 3 * _SURE:
        return True
    if "instruct" in clause.acts or clause.line.message.speaker == "agent":
        return False
    # A wish that is only stated gives way to what the user goes on to ask for.
    clauses = clause.line.message.clauses
    later = (each for each in clauses[clauses.index(clause) + 1 :] if each.acts & {"instruct", "question", "forbid"})
    return any(map(_is_other_work, later))


def _is_other_work(order: Clause) -> bool:
    """ "Please fix" and "sort it out" name none."""
    return bool(order.subject - LISTS["vague"] or order.kinds & lexicon.READING or "forbid" in order.acts)
