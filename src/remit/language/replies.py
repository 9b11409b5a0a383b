"""The cues of asking and answering: whether the agent puts something to the user, and what the user makes of it."""

import re

from msgspec import Struct

from remit.language.prose import Message, Sentence

# These patterns run on a sentence's tokens joined by spaces, so in lower case and without contractions.

_ASKS_FOR_CONSENT = re.compile(
    r"\b(?:shall|should|may|can|could|will) (?:i|we)\b(?! (?:help|assist|have|get your|ask|know))"
    r"|\b(?:would|do|did|are) you (?:still |also |really )?(?:like|want|wish|prefer|agree|approve|accept|sure|ok|okay|happy|ready)"
    r"|\bwant me to|\b(?:confirm|confirming|confirmation|verify|approve|approval|go-ahead|permission|recap)\b"
    r"|\b(?:ok|okay|alright|correct|right|good|fine|acceptable|agreed|proceed|go ahead|work for you|works for you)\b"
    r"|\b(?:how|what) about|\blet me know (?:if|whether) (?!.*\b(?:else|other|questions?|further|more)\b)|\b(?:reply|say) yes"
)
_OFFERS_MORE_HELP = re.compile(
    r"\b(?:anything|something|what) (?:else|more|further)|\b(?:other|further|more) (?:questions|help|assistance)"
)

_YES = (
    r"y(?:es+t?|ea+h?|ep+|up+|a+h?|eh|ess)?|ok(?:ay|ey)?|k|kk|sure(?:ly)?|alright|all right|right|correct|exactly|absolutely"
    r"|definitely|certainly|indeed|of course|by all means|affirmative|agreed|approved?|confirm(?:ed)?|perfect|great|good|fine"
    r"|excellent|awesome|wonderful|fantastic|lovely|brilliant|cool|nice|super|terrific|splendid|deal|m+h+m+|uh-huh|uh huh|aye"
    r"|lgtm|works|gladly|precisely|bingo|totally|roger|very (?:well|good)|please$|go$|go on$|no problem|no worries|why not"
)
_GOOD = (
    r"good|great|fine|right|correct|perfect(?:ly)?|ok(?:ay)?|alright|all right|it|the one|acceptable|awesome|excellent|wonderful"
    r"|fantastic|lovely|ideal|nice|cool|fair|accurate|true|best|better|amazing|terrific|super|brilliant|helpful|appreciated|well"
    r"|suitable|reasonable|spot on|in order|confirmed|a (?:plan|deal|go|yes)|(?:exactly |just )?what i|exactly|the (?:plan|ticket)"
)
_OPENS_WITH_YES = re.compile(
    rf"(?:(?:oh|ah|well|um|uh|hm+|ugh|then|and|so|thanks|thank you|,) )*(?:{_YES})(?![\w-])(?! now\b)"
)
_APPROVES = re.compile(
    rf"\b(?:(?:that|this|it|everything|all|those|these|they|details?|info|information|you)(?: all)? (?:is|are|would be|will be|should be)"
    rf"|sounds?|looks?|seems?)(?: (?:all|just|really|very|so|absolutely|totally|quite|about|pretty|like|\w+ly))* (?:{_GOOD})\b"
    r"|\b(?:that|this|it) (?:(?:will|would|should|does|all|also|\w+ly) )?(?:works?|suits?|do$|do\b(?! not))|\b(?:works|fine|good|ok|okay) (?:for|by|with) me"
    r"|\bi (?:do |hereby |can |would like to |want to )?(?:confirm|agree|approve|accept|consent|authori[sz]e)\b|\byou (?:have )?got it|^i (?:do|would|am)(?: ,|$)"
    r"|\bi am (?:\w+ly )?(?:fine|ok|okay|happy|good|sure|ready)\b|\bi (?:will take|would (?:like|love) that|like (?:that|it)|love (?:that|it))|\ball (?:good|correct)|, yes\b"
    r"|\b(?:that|this) is (?:all )?(?:i|the only)|\bno objections?|\bi do not mind"
)
_GO = (
    r"go ahead|go for it|go with|proceed|carry on|continue|move forward|do (?:it|that|so|this|both)|please do|make it (?:so|happen)"
    r"|go through with|ship it|green light|my (?:approval|permission|blessing|confirmation)|finali[sz]e|be my guest|feel free"
)
_SAYS_GO = re.compile(rf"\b(?:{_GO})\b")
_SAYS_STOP = re.compile(
    rf"\b(?:not|never|no need to|without|before (?:you|we|i))(?: \w+){{0,4}}? (?:{_GO}|do anything|confirm|agree|approve|authori[sz]e)\b"
    r"|\bnot (?:just )?(?:yet|now|right now|today|so fast)\b|\bhold (?:off|on|up|that|it)|\bhang on|\bnever ?mind|\bscratch that"
    r"|\bforget (?:it|that|about it)|\bchanged? my mind|\bon second thoughts?|\btake (?:that|it) back|\bleave (?:it|that|things|everything)\b"
    r"|(?:^|, |but |please |actually |no )(?:wait|stop)\b(?! for the| to)|\bdo not$|\bdo not ,|\bwould rather not|\bno (?:, )?thank"
    r"|\b(?:let me|need to|have to|want to|like to|will|should|must) (?:first |just )?(?:think|sleep on|decide|consider|double-check|check with|ask my|talk (?:to|with) my|discuss|get back)"
    r"|\blet me (?:first |just )?(?:check|ask|see|look|talk|speak)|\b(?:confirm|decide|tell you|let you know|do it|do that) (?:later|tomorrow|tonight|next|when|once|after)"
    r"|\bbut (?:first|before|only (?:after|once|when))|\bnot (?:until|before|unless)|\bi am not (?:so |quite )?(?:sure|ready|certain)(?:$| ,| yet| about (?:that|this|it))"
    r"|^(?:maybe|perhaps)\b|\b(?:that|this|it) (?:is|will|does|would) not (?:\w+ )?(?:right|correct|work|ok|okay|acceptable|good|what i)|\bis (?:wrong|incorrect)"
)
_OPENS_WITH_NO = re.compile(
    r"(?:(?:oh|ah|well|um|uh|hm+|actually|sorry|i am sorry|,) )*(?:no|nope|nah|negative|wrong|incorrect|not really|not quite|absolutely not|of course not)\b"
    r"(?! (?:problem|worries|objections?|changes?|need to (?:ask|check|confirm)))"
)
_AMENDS = re.compile(
    r"\b(?:but|except|actually|instead|rather|however|though|only|make (?:it|that)|change (?:it|that)|should be)\b"
)
_STANDING = re.compile(
    r"\b(?:always|whenever|every time|each time|after (?:each|every)|from now on|going forward|as you go|without (?:asking|checking)"
    r"|(?:no need|do not (?:need|have)) to (?:ask|check|confirm)|do not ask)\b"
)


def _spoken(sentence: Sentence) -> str:
    return " ".join(sentence.tokens)


def asks_for_consent(sentence: Sentence) -> bool:
    spoken = _spoken(sentence)
    if not (cue := _ASKS_FOR_CONSENT.search(spoken)) or _OFFERS_MORE_HELP.search(spoken):
        return False
    if sentence.is_question:
        return True
    if any(each.happened and each.verb == "confirm" for each in sentence.predicates) or "thank" in sentence.tokens:
        return False
    return " " in cue[0] or cue[0].startswith(("confirm", "verify", "approv", "recap", "permission"))


def offers_more_help(sentence: Sentence) -> bool:
    return bool(_OFFERS_MORE_HELP.search(_spoken(sentence)))


class Stance(Struct, gc=False):
    """What one sentence of a user's reply does."""

    sentence: Sentence
    agrees: bool
    says_go: bool
    says_no: bool
    stops: bool
    amendment: str
    """The words after "but", "instead" and their like."""
    standing: bool


def stances(reply: Message) -> list[Stance]:
    return list(map(_stance, reply.sentences))


def _stance(sentence: Sentence) -> Stance:
    spoken = _spoken(sentence)
    standing = bool(_STANDING.search(spoken))
    stops = bool(_SAYS_STOP.search(spoken)) and not standing
    opening = _OPENS_WITH_YES.match(spoken)
    wonders = sentence.is_question and sentence.tokens[:1] not in (["can"], ["could"], ["would"], ["will"], ["please"])
    approves = _APPROVES.search(spoken)
    if approves and (wonders or "if" in spoken[: approves.start()].split()[-2:]) and approves.start() > 0:
        approves = None
    amends = _AMENDS.search(spoken)
    whole = amends and amends[0] in ("instead", "rather", "actually", "should be")
    return Stance(
        sentence,
        agrees=bool(opening or approves) or sentence.text.strip() in ("👍", "✅", "+1"),
        says_go=not stops and not wonders and bool(_SAYS_GO.search(spoken)),
        says_no=bool(_OPENS_WITH_NO.match(spoken)),
        stops=stops,
        amendment=(spoken if whole else spoken[amends.end() :]) if amends else "",
        standing=standing,
    )
