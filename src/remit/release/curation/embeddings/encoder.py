"""Turns texts into unit vectors, whose dot product is their similarity."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

from remit.core.errors import InputError
from remit.core.files.text import display_name
from remit.core.location import Location
from remit.release.curation.embeddings.hub import ModelFiles
from remit.release.curation.embeddings.transformer import Floats, Transformer

_MAX_TOKENS = 256
_MAX_CHARACTERS = 16 * _MAX_TOKENS
_TOKENS_PER_BATCH = 2048

Network = Callable[[NDArray[np.int64]], Floats]


def embed(texts: Sequence[str], models: Sequence[ModelFiles]) -> Floats:
    """With several models, the dot product is the mean of their similarities."""
    vectors = np.hstack([_embed_with(model, texts) for model in models])
    vectors /= len(models) ** 0.5
    return vectors


def _embed_with(model: ModelFiles, texts: Sequence[str]) -> Floats:
    try:
        tokens, network = _tokenize(model, texts), _load(model)
        width = network(np.array(tokens[:1], np.int64)).shape[-1]
    except Exception as error:  # Each of the three libraries raises a bare `Exception` for a broken file.
        raise InputError(f"cannot run this model: {error}", Location(display_name(model.weights))) from None
    # Texts of one length need no padding, which would waste time and make a vector depend on its batch.
    by_length = defaultdict(list)
    for index, ids in enumerate(tokens):
        by_length[len(ids)].append(index)
    vectors = np.empty((len(texts), width), np.float32)
    for length, indices in by_length.items():
        step = _TOKENS_PER_BATCH // length
        for batch in (indices[start : start + step] for start in range(0, len(indices), step)):
            output = network(np.array([tokens[index] for index in batch], np.int64))
            vectors[batch] = output.mean(axis=1) if output.ndim == 3 else output
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _tokenize(model: ModelFiles, texts: Sequence[str]) -> list[NDArray[np.int32]]:
    settings = msgspec.json.decode(model.tokenizer.read_bytes()) | {"padding": None, "truncation": None}
    tokenizer: Any = Tokenizer.from_str(msgspec.json.encode(settings).decode())
    # Transformers pins many environments to tokenizers 0.x, which has no `compile`.
    encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode
    whole = (encode(text[:_MAX_CHARACTERS]).ids for text in texts)
    return [np.array(ids[:-1][: _MAX_TOKENS - 1] + ids[-1:], np.int32) for ids in whole]


def _load(model: ModelFiles) -> Network:
    options = SessionOptions()
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if model.config:
        return Transformer(model.weights, msgspec.json.decode(model.config.read_bytes()), options)
    session = InferenceSession(model.weights, options, providers=["CPUExecutionProvider"])

    def run(ids: NDArray[np.int64]) -> Floats:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output: Floats = session.run(None, {each.name: inputs[each.name] for each in session.get_inputs()})[0]
        return output

    return run
