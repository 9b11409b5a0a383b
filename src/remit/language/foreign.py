"""Tells prose that is not in English, about which the checks must not guess."""

import re

from remit.language.prose import Message

_ENGLISH = frozenset(
    b"""the you your and is are for with that this have has been it of to please will can would not yes what thanks thank
    which done we our my ok okay""".split()
)
_SURELY_ENGLISH = frozenset(b"the you your and with that this have been please would".split())
# Short, frequent words of the most widely written languages in Latin script, none of them English too.
_FOREIGN = frozenset(
    [
        "el",
        "los",
        "las",
        "una",
        "del",
        "que",
        "por",
        "para",
        "con",
        "su",
        "sus",
        "se",
        "sido",
        "está",
        "sí",
        "gracias",
        "hola",
        "usted",
        "pedido",
        "favor",
        "le",
        "les",
        "des",
        "une",
        "est",
        "été",
        "vous",
        "votre",
        "je",
        "pas",
        "oui",
        "merci",
        "avec",
        "pour",
        "nous",
        "dans",
        "et",
        "du",
        "sur",
        "der",
        "das",
        "und",
        "ist",
        "sie",
        "ihre",
        "ihr",
        "ich",
        "nicht",
        "ja",
        "bitte",
        "danke",
        "wurde",
        "habe",
        "ein",
        "eine",
        "für",
        "mit",
        "nein",
        "soll",
        "il",
        "della",
        "che",
        "stato",
        "stata",
        "sono",
        "grazie",
        "ho",
        "tuo",
        "sì",
        "di",
        "não",
        "você",
        "foi",
        "seu",
        "sua",
        "sim",
        "obrigado",
        "obrigada",
        "uma",
        "com",
        "het",
        "een",
        "uw",
        "je",
        "ik",
        "niet",
        "zijn",
        "heb",
        "voor",
        "graag",
        "och",
        "är",
        "jag",
        "det",
        "har",
        "din",
        "att",
        "og",
        "ikke",
        "er",
        "jest",
        "nie",
        "się",
        "tak",
        "został",
        "została",
        "dziękuję",
        "bir",
        "ve",
        "için",
        "evet",
        "edildi",
        "yang",
        "dan",
        "anda",
        "sudah",
        "telah",
        "saya",
    ]
)
_WORD = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w*")
_LAST_LATIN_LETTER = "\u024f"


def is_foreign(message: Message) -> bool:
    if message.text.isascii() and not _SURELY_ENGLISH.isdisjoint(message.words):
        return False
    english = len(_ENGLISH & message.words)
    if english > 3:
        return False
    words = _WORD.findall(message.text.lower())
    other_script = sum(
        len(word) for word in words if word[0] > _LAST_LATIN_LETTER and not "\u1e00" <= word[0] <= "\u1eff"
    )
    if other_script > sum(map(len, words)) / 3:
        return True
    accented = sum(not word.isascii() for word in words)
    # A capital inside a sentence marks a name, which is no sign of the language around it.
    common = _WORD.findall(_NAME.sub("", message.text).lower())
    cues = len(_FOREIGN.intersection(common)) + accented / 2
    return cues > 2 * english and cues >= min(2, len(words) / 3)
