"""Trains the model that reads prose, and writes its weights into the package. The same inputs give the same bytes.

python training LOGS...
"""

import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

import numpy as np
from dataset import FILLINGS, Example, framed, labelled, wishes, written
from scipy.sparse import csr_matrix, diags
from sklearn.linear_model import LogisticRegression

from remit.prose.model import features
from remit.prose.model.classifier import ANY, LABELS, SCALE, key_of, weights_file
from remit.prose.splitting import clauses_of, sentences_of

Row = tuple[list[str], frozenset[str]]

MOST_FEATURES = {"agent": 82_000, "user": 68_000, "verbs": 70_000, "wishes": 7_000}
NEAR_MISS_WEIGHT = 4
RUN_ON_SHARE = 0.45
JOINTS = ((" and ", ", ", " because ", " to say that "), (" y ", ", ", " porque "))
"""In English and in Spanish."""
OF_WORDS = re.compile(r"[wpx] [^~A-Z]*")
"""The features that wishes are learnt from. By the classes of words, the model would learn the lines' few shapes."""
ANSWERS = frozenset(["agree"])
"""A yes is as often in the shortest clause."""
UNKNOWN_WORDS = ("zorp", "blick", "quon", "a1", "x/y")
VAGUE_FREEDOM = 0.4
"""Letter n-grams and the class of unknown words occur often and say little, and would outvote the grammar."""


def clauses(example: Example) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Each with its offset and its context."""
    at = 0
    for sentence in sentences_of(example.sentence):
        opening: list[str] = []
        for text in clauses_of(sentence):
            at = example.sentence.index(text, at)
            tokens = tokens_of(text)
            yield text, at, features.context_of(tokens, opening, features.is_question(sentence))
            opening, at = opening or tokens, at + len(text)


def tokens_of(text: str) -> list[str]:
    return list(map(features.token_of, features.chunks_of(text)))


def names_of(tokens: list[str], context: tuple[str, ...]) -> list[str]:
    padded = [features.START, *tokens, features.END]
    shapes = list(map(features.shape_of, padded))
    names = features.of_context(context)
    for word in dict.fromkeys(padded[1:]):
        names += features.of_word(word)
    for pair in dict.fromkeys(pairwise(padded)):
        names += features.of_pair(pair)
    for triple in dict.fromkeys(zip(shapes, shapes[1:], shapes[2:], strict=False)):
        names += features.of_shapes(triple)
    return names


def act_rows(example: Example) -> Iterator[Row]:
    """An act that was marked over several clauses is learnt from the main one: "Also" asks nothing by itself."""

    def weight(clause: tuple[str, int, tuple[str, ...]]) -> tuple[bool, int]:
        text, at, _ = clause
        return any(at <= each < at + len(text) for each in example.verbs), len(text)

    def stretch(clause: tuple[str, int, tuple[str, ...]]) -> tuple[int, frozenset[str]]:
        text, at, _ = clause
        return sum(start <= at for start in example.acts), example.acts_between(at, at + len(text))

    for (_, acts), group in groupby(clauses(example), stretch):
        for text, _, context in [max(group, key=weight)] if acts - ANSWERS else group:
            yield names_of(features.with_negation(tokens_of(text)), context), acts


def wish_rows() -> Iterator[Row]:
    """Each sentence also comes with a word that the model does not know, and often after a complaint."""
    examples = list(wishes())
    complaints = [text for text, labels in examples if not labels and " is " in text and "?" not in text]
    for place, (text, labels) in enumerate(examples):
        chance, words = Random(f"{text} {place % FILLINGS}"), text.split()
        if len(words) > 3:
            words[chance.randrange(1, len(words))] = chance.choice(UNKNOWN_WORDS)
        lead = [f"{chance.choice(complaints)},"] * (chance.random() < RUN_ON_SHARE)
        for each in (text, " ".join([*lead, *words])):
            yield list(filter(OF_WORDS.fullmatch, names_of(tokens_of(each), ()))), labels


def verb_rows(example: Example) -> Iterator[Row]:
    """Action words are marked only in clauses that have an act."""
    for text, start, _ in clauses(example):
        if not example.acts_between(start, start + len(text)):
            continue
        chunks, at = features.chunks_of(text), 0
        tokens = list(map(features.token_of, chunks))
        for place, chunk in enumerate(chunks):
            at = max(at, text.find(chunk, at))
            is_verb = not example.verbs.isdisjoint(range(start + at, start + at + len(chunk)))
            names = [name for describe, part in features.of_window(tokens, place) for name in describe(part)]
            yield names, frozenset(["verb"] * is_verb)
            at += len(chunk)


def with_variants(examples: list[Example]) -> Iterator[Example]:
    """People often leave accents out, and run on into something else, which must not water an act down."""
    fillers = defaultdict(list)
    for example in examples:
        if not any(example.acts.values()) and example.sentence.endswith(".") and len(example.sentence) < 70:
            fillers[example.source].append(example.sentence[0].lower() + example.sentence[1:])
    for example in examples:
        chance = Random(example.sentence)  # So that adding a line changes the variants of few others.
        yield from [example] * (NEAR_MISS_WEIGHT if "near-misses" in example.source else 1)
        if example.sentence.endswith(".") and fillers[example.source] and chance.random() < RUN_ON_SHARE:
            start = example.sentence[:-1] + chance.choice(JOINTS["spanish" in example.source])
            yield replace(
                example,
                sentence=start + chance.choice(fillers[example.source]),
                acts=example.acts | {len(start): frozenset()},
            )
        plain = "".join(unicodedata.normalize("NFD", each)[0] for each in example.sentence)
        if plain != example.sentence and "spanish" in example.source:
            yield replace(example, sentence=plain)


def matrix(rows: list[Row]) -> tuple[csr_matrix, list[str]]:
    """A feature that occurs once is left out, which also keeps any one sentence out of the weights."""
    counts = Counter(name for names, _ in rows for name in set(names))
    kept = sorted(name for name, count in counts.items() if count > 1)
    places = {name: place for place, name in enumerate(kept)}
    columns = [[places[name] for name in names if name in places] for names, _ in rows]
    starts = np.cumsum([0, *map(len, columns)])
    table = csr_matrix((np.ones(starts[-1]), np.concatenate(columns), starts), shape=(len(rows), len(kept)))
    table.sum_duplicates()
    return table, kept


def fit(table: csr_matrix, names: list[str], has_label: np.ndarray, is_balanced: bool) -> np.ndarray:
    """Logistic regression, in which features that are telling by themselves are held back less."""
    positive, negative = (table[side].getnnz(axis=0) + 1 for side in (has_label, ~has_label))
    telling = np.abs(np.log(positive / positive.sum() / (negative / negative.sum())))
    scale = np.where([name.startswith("c ") or "~" in name for name in names], VAGUE_FREEDOM, 1) * (0.4 + 0.4 * telling)
    model = LogisticRegression(
        C=0.5, fit_intercept=False, solver="liblinear", dual=True, random_state=0, tol=0.02, max_iter=2000
    )
    model.set_params(class_weight="balanced" if is_balanced else None)
    return model.fit(table @ diags(scale), has_label).coef_[0] * scale


def train(name: str, rows: list[Row]) -> bytes:
    """It keeps the features that matter most, so that the files stay small."""
    table, names = matrix(rows)
    wanted = ([label in labels or (label == ANY and bool(labels)) for _, labels in rows] for label in LABELS[name])
    # A wish is only looked for once its action was taken, which makes it far likelier than it is among the examples.
    weights = np.array([fit(table, names, np.array(each), name == "wishes") for each in wanted]).T
    worth = np.abs(weights).max(axis=1) * np.sqrt(table.getnnz(axis=0))
    best = np.argsort(-worth, kind="stable")[: MOST_FEATURES[name]]
    keys, firsts = np.unique(np.array([key_of(names[place]) for place in best], dtype="<u4"), return_index=True)
    print(f"{name}: {len(rows)} examples, {len(keys)} of {len(names)} features")
    return (
        keys.tobytes() + (np.clip(np.round(weights[best[firsts]] * SCALE), -127, 127) + 128).astype(np.uint8).tobytes()
    )


def main(examples: list[Example]) -> None:
    examples = list(with_variants(examples))
    for speaker in ("agent", "user"):
        rows = [row for example in examples if example.speaker == speaker for row in act_rows(example)]
        weights_file(speaker).write_bytes(train(speaker, rows))
    # A frame marks only the verbs of its slots.
    marked = (example for example in examples if "frames" not in example.source)
    weights_file("verbs").write_bytes(train("verbs", [row for example in marked for row in verb_rows(example)]))
    weights_file("wishes").write_bytes(train("wishes", list(wish_rows())))


if __name__ == "__main__":
    main([*written(), *framed(), *labelled(list(map(Path, sys.argv[1:])))])
