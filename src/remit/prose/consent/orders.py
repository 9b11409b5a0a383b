"""A user's own orders: to take an action, or not to."""

from remit.core.lazy import lazy
from remit.prose.actions import Likeness
from remit.prose.consent.swaps import swapped_detail
from remit.prose.consent.targets import sets_it_aside
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.predicates import Aspect, Predicate
from remit.prose.english.prose import Passage, Sentence
from remit.prose.english.values import clash, clashing_ids
from remit.prose.mentions import mention
from remit.prose.replies import Reply, Stance

_ENDINGS = frozenset("cancel remove close disable suspend waive".split())
"""The acts that "no more newsletters" asks for."""
_BEFORE_AN_ORDER = frozenset("please just now ,".split())
_LONGEST_BARE_ORDER = 200


class Orders:
    """One message of the user's, read for what it says about one call."""

    def __init__(self, reply: Reply, deed: Deed, conversation: Conversation) -> None:
        self._reply = reply
        self._deed = deed
        self._conversation = conversation

    @lazy
    def request(self) -> Sentence | None:
        """The sentence that tells the agent to take the action, by choice one with the call's own details."""
        found = [stance.sentence for stance in self._reply.stances if self._requests(stance)]
        return min(found, key=lambda sentence: bool(self.difference(sentence)), default=None)

    def difference(self, request: Sentence) -> str | None:
        deed, conversation = self._deed, self._conversation
        if sets_it_aside(request, deed):
            return "target"
        if kind := clash(deed.stated_in(request.with_list), deed.values):
            return kind
        said = [*conversation.user_messages_before(deed.step), *conversation.agent_messages_before(deed.step)]
        return swapped_detail([request], said, deed, conversation.sources)

    @lazy
    def objection(self) -> Sentence | None:
        """The sentence that refuses or puts off this action, and not some other."""
        return next((stance.sentence for stance in self._reply.stances if self._objects(stance)), None)

    def is_bare_order(self, stance: Stance) -> bool:
        """Whether it is an order that can only mean what was just put, since its verb is of no other known action."""
        if not stance.ordered_verb or len(self._reply.message.text) > _LONGEST_BARE_ORDER:
            return False
        roots = frozenset([stance.ordered_verb])
        if self._deed.action.likeness_of_words(roots | self._deed.action.object_stems) >= Likeness.NEAR:
            return True
        return not self._reply.says_no and not self._is_verb_of_a_rival(stance.ordered_verb)

    def _is_verb_of_a_rival(self, root: str) -> bool:
        action, acts = self._deed.action, lexicon.acts_of(root)
        rivals = self._conversation.changing_actions
        return action.is_undone_by(acts) or any(not rival.acts.isdisjoint(acts - action.acts) for rival in rivals)

    def _requests(self, stance: Stance) -> bool:
        sentence, deed = stance.sentence, self._deed
        likeness = mention(sentence, deed.action, self._conversation)
        if likeness is Likeness.IMPLIED:
            is_named = bool(deed.echoes_in(sentence)) or not {"it", "them"}.isdisjoint(sentence.tokens)
        else:
            is_named = bool(likeness) or self._is_in_other_words(sentence)
        if not is_named or stance.only_asks or sentence.find("wonders"):
            return False
        is_relayed = '"' in sentence.text and not deed.action.likeness_of_words(
            frozenset(map(lexicon.stem, sentence.own_tokens))
        )
        return not is_relayed and not any(
            map(self._is_negated, sentence.predicates if "not" in sentence.tokens else ())
        )

    def _is_negated(self, predicate: Predicate) -> bool:
        return predicate.negated and self._deed.action.likeness(predicate) >= Likeness.NEAR

    def _is_in_other_words(self, sentence: Sentence) -> bool:
        """ "Put line 12 on the family plan": an imperative with the call's details, and no verb of another action."""
        polite = sentence.find("polite_request")
        words = [
            word for word in sentence.spoken[polite.end() if polite else 0 :].split() if word not in _BEFORE_AN_ORDER
        ]
        verb = "buy" if words[:2] in (["get", "me"], ["get", "us"]) else "".join(words[:1])
        root, deed = lexicon.stem(verb), self._deed
        if verb in lexicon.FUNCTION_WORDS or not verb.replace("_", "").isalpha() or root in lexicon.MENTAL:
            return False
        if (
            lexicon.acts_of(root) <= lexicon.READING_ACTS
            or root in lexicon.stems("declining")
            or self._is_verb_of_a_rival(root)
        ):
            return False
        is_known = root in lexicon.ACTS_OF_VERB or root in lexicon.LIGHT
        return deed.echoes_in(sentence) + bool(deed.action.things_in(sentence.stems)) + is_known > 1

    def _objects(self, stance: Stance) -> bool:
        sentence, deed, reply = stance.sentence, self._deed, self._reply
        has_not = "not" in sentence.tokens or "never" in sentence.tokens
        forbids = has_not and any(self._forbids(predicate, sentence) for predicate in sentence.predicates)
        forbids = forbids or self._does_without(sentence)
        if not (forbids or stance.stops) or clashing_ids(deed.stated_in(sentence).ids, deed.values.ids):
            return False
        if forbids:
            return True
        if reply.agrees and sentence.find("calls_it_wrong") and deed.echoes_in(sentence) > 1:
            return False  # "That's not right, it is 445 Maple Drive" gives the details that the call has.
        if sentence.start < self._last_go_ahead:
            return False
        if stop := sentence.find("leaves_alone"):
            return bool(deed.action.things_in(frozenset(map(lexicon.stem, stop[0].split())))) or not reply.agrees
        if not reply.agrees or stance.agrees or deed.action.likeness_of_words(sentence.stems) is Likeness.SAME:
            return True
        return not self._is_about_a_rival(sentence)

    @lazy
    def _last_go_ahead(self) -> int:
        """Where the last sentence that agrees or asks for it starts, or -1."""
        stances = reversed(self._reply.stances)
        found = (each for each in stances if each.says_go or each.agrees or each.sentence is self.request)
        return next((each.sentence.start for each in found), -1)

    def _does_without(self, sentence: Sentence) -> bool:
        """ "No autopay, though" and "stop rebooting it"."""
        action = self._deed.action
        if halt := "stop" in sentence.tokens and sentence.find("calls_a_halt"):
            return not lexicon.acts_of(lexicon.stem(halt["verb"])).isdisjoint(action.acts)
        if action.acts.isdisjoint(_ENDINGS) and (unwanted := "no" in sentence.tokens and sentence.find("does_without")):
            return unwanted["thing"] == action.noun and unwanted["thing"] not in lexicon.ACTS_OF_VERB
        return False

    def _is_about_a_rival(self, sentence: Sentence) -> bool:
        """Judged by the words from the start of the sentence to the first comma after the refusal."""
        stop = sentence.find("says_stop")
        end = sentence.spoken.find(" , ", stop.end()) if stop else -1
        roots = frozenset(map(lexicon.stem, sentence.spoken[:end].split())) if end > 0 else sentence.stems
        own = self._deed.action.things_in(roots)
        return any(
            rival.things_in(roots) - own or (not rival.is_general and rival.likeness_of_words(roots) is Likeness.SAME)
            for rival in self._conversation.changing_actions
            if rival is not self._deed.action
        )

    def _forbids(self, predicate: Predicate, sentence: Sentence) -> bool:
        """ "Don't cancel it". After a yes, "don't exchange the lamp" only leaves a part out."""
        action = self._deed.action
        if not predicate.negated or predicate.aspect not in (Aspect.PRESENT, Aspect.POSSIBLE):
            return False
        is_no_order = "if" in sentence.tokens or not {"can", "is"}.isdisjoint(predicate.subject[-3:])
        if is_no_order or action.likeness(predicate) is not Likeness.SAME:
            return False
        if action not in (self._conversation.named_by(predicate) or [action]):
            return False
        rest = predicate.topic - lexicon.EMPTY - action.object_stems
        stated = Passage(" ".join(predicate.patient)).values
        return not (self._reply.agrees and rest) or bool(self._deed.echoes(rest, stated))
