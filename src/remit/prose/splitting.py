"""Cuts a line of prose into sentences, and a sentence into clauses that each do one thing."""

import re

_ABBREVIATIONS = ["[Dd]r|Mr|Ms|St|Jr|Sr|vs", r"Mrs|Sra|Ste|Inc|e\.g|i\.e", "approx"]
"""By length, since a look-behind has a fixed width."""
_OPENINGS = "I|It|That|This|The|There|Please|Thanks?|And|But|Can|Could|Would|Do|Is|If|Also|My|We"
"""After these, a single capital was no initial."""
_SENTENCE_END = re.compile(
    r"""[.!?。][.!?"')]{0,8}+"""
    + "".join(rf"(?<!\b(?:{each})\.)" for each in _ABBREVIATIONS)
    + rf"(?:(?<!\b[A-Z]\.)|(?= (?:{_OPENINGS})\b))"
    + r"(?:\s+|(?<=[A-Za-z]{3}[.!?])(?=[A-Z][A-Za-z ]{2}))"
)
_CLAUSE_END = re.compile(
    r"""; | —\ ? | \ [-\u2013]-?\ (?![0-9$€£])
    | \ (?=[abehpsy¿]|tho)  # Most spaces are ruled out by their next letter.
        (?= (?:but|however|although|though|except|pero|aunque|excepto|salvo|sino)\b,?\ | ¿
          | (?:and|so|y)\ (?:i|we|you|your|it|will|please|don'?t|do|not|no|never|nothing|keep|leave|le|te|se|su)\b
          | and\ the\ (?:\S+\ ){1,2}(?:has|have|is|was)\b | so\ that(?:'s|\ is|\ does|\ will) )
    | ,\ (?= (?:(?:and|so)\ (?=\S+\ \S+\ \S)
        | (?:i|we|it|your|would|shall|should|can|could|is|do|don'?t|not|never|just|only|keep|leave|what|how|when|which
            |anything|solo|sólo)\b(?!-\d)
        | (?:and\ )?(?:yes|no)\ (?:to|for|on)\b | \w+\ (?:yes|no)\W*$
        | \w+\ (?:it\ )?(?:only\ )?(?:when|once)\b) )""",
    re.VERBOSE | re.IGNORECASE,
)
_SUBORDINATE = re.compile(
    r"\b(?:as soon as|if|once|when|whenever|after|before|until|unless|si|cuando|una vez)\b", re.IGNORECASE
)
_LONGEST_SENTENCE = 20_000
_LONGEST_QUOTATION = 300


def sentences_of(line: str) -> list[str]:
    """What is too long for one sentence is cut up, so that reading takes linear time."""
    sentences, start = [], 0
    for stop in _SENTENCE_END.finditer(line):
        if not _is_quoted(line, start, stop.end()) and not line[start : stop.start()].isdigit():
            sentences.append(line[start : stop.end()].rstrip())
            start = stop.end()
    if start < len(line):
        sentences.append(line[start:])
    if len(line) <= _LONGEST_SENTENCE:
        return sentences
    return [each[at : at + _LONGEST_SENTENCE] for each in sentences for at in range(0, len(each), _LONGEST_SENTENCE)]


def clauses_of(sentence: str) -> list[str]:
    """A condition stays with what it governs, and a quotation or an aside in brackets stays whole.

    There is at least one, and none is empty.
    """
    clauses, start = [], 0
    for end in _CLAUSE_END.finditer(sentence):
        clause = sentence[start : end.start()]
        is_governed = end[0] in (" ", ", ") and _SUBORDINATE.match(clause.removeprefix("but ").removeprefix("and "))
        is_inside = clause.count("(") > clause.count(")") or _is_quoted(sentence, start, end.end())
        if clause.strip() and not (is_governed or is_inside):
            clauses.append(clause.strip(" ,"))
            start = end.end()
    return list(filter(None, [*clauses, sentence[start:].strip()])) or [sentence]


def _is_quoted(text: str, start: int, at: int) -> bool:
    opens = text.count('"', max(start, at - _LONGEST_QUOTATION), at) % 2
    return bool(opens) and '"' in text[at : at + _LONGEST_QUOTATION]
