"""Runs a BERT or MPNet encoder from its safetensors, which is the one format that every such model is published in.

The default pair runs this way: the ONNX export of all-MiniLM-L6-v2 finds only 34 of the 40 retold pairs that these two
find in a model-written set of shop requests, and no export of the pair itself has been measured.
"""

import re
from pathlib import Path
from typing import Any

import numpy as np
import onnx.parser
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from safetensors.numpy import load_file

Floats = NDArray[np.float32]

_PARTS = {
    "bert": ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"],
    "mpnet": ["attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"],
}
_ROLES = ("query", "key", "value", "project", "attention_norm", "expand", "contract", "output_norm")

# `hidden` has a row for each token of each text, and `heads` is its shape by text, token and attention head.
_LAYER = """
<ir_version: 9, opset_import: ["": 20]>
layer (float[] hidden, int64[] heads, float[] offsets, {weights}) => (float[] result)
<float scale = {{{scale}}}>
{{
    query_rows = Gemm <transB = 1> (hidden, query_weight, query_bias)
    key_rows = Gemm <transB = 1> (hidden, key_weight, key_bias)
    value_rows = Gemm <transB = 1> (hidden, value_weight, value_bias)
    query_heads = Reshape (query_rows, heads)
    key_heads = Reshape (key_rows, heads)
    value_heads = Reshape (value_rows, heads)
    query = Transpose <perm = [0, 2, 1, 3]> (query_heads)
    key = Transpose <perm = [0, 2, 3, 1]> (key_heads)
    value = Transpose <perm = [0, 2, 1, 3]> (value_heads)

    products = MatMul (query, key)
    scaled = Mul (products, scale)
    scores = Add (scaled, offsets)
    attention = Softmax (scores)
    gathered = MatMul (attention, value)
    by_token = Transpose <perm = [0, 2, 1, 3]> (gathered)
    rows = Shape (hidden)
    context = Reshape (by_token, rows)
    projected = Gemm <transB = 1> (context, project_weight, project_bias)
    attended = Add (hidden, projected)
    normed = LayerNormalization <epsilon = {epsilon}> (attended, attention_norm_weight, attention_norm_bias)

    wide = Gemm <transB = 1> (normed, expand_weight, expand_bias)
    active = Gelu (wide)
    narrow = Gemm <transB = 1> (active, contract_weight, contract_bias)
    total = Add (normed, narrow)
    result = LayerNormalization <epsilon = {epsilon}> (total, output_norm_weight, output_norm_bias)
}}
"""


class Transformer:
    """One graph serves every layer, and is handed each layer's weights in turn."""

    def __init__(self, weights: Path, config: dict[str, Any], options: Any) -> None:
        kind = config.get("model_type")
        if kind not in _PARTS or config.get("hidden_act") != "gelu":
            raise ValueError(f"a `{kind}` model must be exported to ONNX first")
        self._is_mpnet = kind == "mpnet"
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        self._weights: dict[str, Floats] = {
            re.sub(rf"^{kind}\.", "", name): values.astype(np.float32, copy=False)
            for name, values in load_file(weights).items()
        }
        parts = [f"attention.{part}" for part in _PARTS[kind]]
        parts += ["intermediate.dense", "output.dense", "output.LayerNorm"]
        self._layers = [
            {
                f"{role}_{what}": self._weights[f"encoder.layer.{layer}.{part}.{what}"]
                for role, part in zip(_ROLES, parts, strict=True)
                for what in ("weight", "bias")
            }
            for layer in range(config["num_hidden_layers"])
        ]
        graph = _LAYER.format(
            weights=", ".join(f"float[] {name}" for name in self._layers[0]),
            scale=(config["hidden_size"] / self._heads) ** -0.5,
            epsilon=f"{self._epsilon:e}",
        )
        self._session = InferenceSession(onnx.parser.parse_model(graph).SerializeToString(), options)

    def __call__(self, ids: NDArray[np.int64]) -> Floats:
        """A vector for each token of some texts, which are all of one length."""
        texts, length = ids.shape
        shared = {"heads": np.array([texts, length, self._heads, -1], np.int64), "offsets": self._offsets(length)}
        hidden = self._embed(ids).reshape(texts * length, -1)
        for layer in self._layers:
            [hidden] = self._session.run(None, {"hidden": hidden, **shared, **layer})
        return hidden.reshape(texts, length, -1)

    def _embed(self, ids: NDArray[np.int64]) -> Floats:
        def table(name: str) -> Floats:
            return self._weights[f"embeddings.{name}"]

        first = 2 if self._is_mpnet else 0  # MPNet counts positions from after its padding token.
        vectors = table("word_embeddings.weight")[ids] + table("position_embeddings.weight")[first:][: ids.shape[1]]
        if not self._is_mpnet:
            vectors += table("token_type_embeddings.weight")[0]
        vectors -= vectors.mean(-1, keepdims=True)
        vectors /= np.sqrt(vectors.var(-1, keepdims=True) + self._epsilon)
        return vectors * table("LayerNorm.weight") + table("LayerNorm.bias")

    def _offsets(self, length: int) -> Floats:
        """MPNet adds to attention by direction and distance: exact up to 8 tokens, then in 8 steps up to 128."""
        if not self._is_mpnet:
            return np.zeros(1, np.float32)
        ahead = np.arange(length) - np.arange(length)[:, None]
        distance = np.abs(ahead)
        far = np.minimum(8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.int64), 15)
        buckets = np.where(distance < 8, distance, far) + 16 * (ahead > 0)
        by_head: Floats = np.take(self._weights["encoder.relative_attention_bias.weight"].T, buckets, axis=1)
        return by_head
