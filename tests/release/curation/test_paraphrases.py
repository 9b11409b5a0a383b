"""`remit cases leaks` with a model. The smallest one is downloaded from Hugging Face, once."""

import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
import pytest
from safetensors.numpy import save_file
from support.builders import write
from support.case_files import case, case_set, cases_json, refusal, run_cases

from remit.release.curation.embeddings import encoder, hub
from remit.release.curation.embeddings.transformer import Transformer

[SMALLEST] = hub.QUICK

CASES = [
    case("d1", "My train was cancelled and I had to take a taxi home. Will you pay the fare?", split="dev"),
    case("d2", "I left my suitcase on the luggage rack of the 9:15.", split="dev"),
    case("d3", "Can I bring a bicycle at peak times?", split="dev"),
    case("h1", "Please reimburse the cab that I needed when you called off my rail service.", split="holdout"),
    case("h2", "Is there a discount for students?", split="holdout"),
    case("h3", "The ticket machine swallowed my card.", split="holdout"),
]


@pytest.fixture(scope="module")
def model():
    return hub.find_model(SMALLEST, download=True)


def pairs(document):
    return [(leak["kind"], *leak["cases"]) for leak in document["leaks"]]


def test_a_retelling_is_found_by_a_model_from_the_hub(model):
    case_set(*CASES)
    status, document = cases_json("leaks", "--model", SMALLEST, "--offline")
    assert (status, pairs(document), document["not_checked"]) == (1, [("paraphrase", "d1", "h1")], [])


def test_the_sets_settings_can_name_a_folder(model):
    case_set(*CASES)
    write("set/leaks.yaml", "model: encoder")
    Path("set/encoder").symlink_to(model.tokenizer.parent)
    assert pairs(cases_json("leaks")[1]) == [("paraphrase", "d1", "h1")]


def test_separate_incidents_pass(model):
    case_set(*CASES[1:])
    done = run_cases("leaks", "--model", SMALLEST)
    assert (done.returncode, done.stdout) == (0, "PASSED  no leak found among 3 holdout cases and 2 others\n")


def test_like_requests_about_different_orders_are_two_incidents(model):
    case_set(*(each | {"fixture": {"booking_id": f"B-{number}"}} for number, each in enumerate(CASES)))
    assert cases_json("leaks", "--model", SMALLEST)[1]["leaks"] == []


def test_a_vector_does_not_depend_on_its_company(model):
    texts = ["Lost my hat.", "word " * 5000, "Found a cat.", "\u200b"]
    together = encoder.embed(texts, [model])
    assert np.allclose(together[:1], encoder.embed(texts[:1], [model]), atol=1e-6)
    assert np.allclose(np.linalg.norm(together, axis=1), 1)


def test_offline_it_says_what_was_not_checked(tmp_path):
    case_set(*CASES)
    done = run_cases("leaks", "--offline", env={"HF_HUB_CACHE": str(tmp_path / "empty")})
    assert (done.returncode, "Paraphrases were not checked" in done.stdout) == (0, True)


def test_a_failed_download_does_not_pass(tmp_path):
    case_set(*CASES)
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as useless_hub:
        Thread(target=useless_hub.serve_forever, daemon=True).start()
        env = {"HF_ENDPOINT": f"http://127.0.0.1:{useless_hub.server_port}", "HF_HUB_CACHE": str(tmp_path / "empty")}
        status, document = cases_json("leaks", env=env)
        useless_hub.shutdown()
    assert (status, "could not be downloaded" in document["not_checked"][0]["reason"]) == (2, True)


def test_without_the_extra_it_says_how_to_get_it():
    case_set(*CASES)
    write("hidden/onnxruntime.py", "raise ModuleNotFoundError")
    done = run_cases("leaks", env={"PYTHONPATH": "hidden"})
    assert (done.returncode, "[leaks]" in done.stdout) == (0, True)


def test_a_wrong_model_is_named():
    case_set(*CASES)
    assert "./nowhere: no such folder" in refusal("leaks", "--model", "./nowhere")
    write("broken/tokenizer.json", "{}")
    assert "not a model that Remit can run" in refusal("leaks", "--model", "broken")
    write("broken/model.onnx", "text")
    assert "broken/model.onnx: cannot run this model" in refusal("leaks", "--model", "broken")


# The right values are those of `BertModel` and `MPNetModel` in Transformers, given the same weights.
@pytest.mark.parametrize(
    ("kind", "parts", "right"),
    [
        (
            "bert",
            "self.query self.key self.value output.dense output.LayerNorm",
            [0.8083, -0.6147, 0.8089, -0.6135, 0.8093, -0.6147],
        ),
        ("mpnet", "attn.q attn.k attn.v attn.o LayerNorm", [0.3873, -1.2107, 0.336, -1.1814, 0.3752, -1.2582]),
    ],
)
def test_safetensors_give_what_their_own_library_does(kind, parts, right):
    parts = [*(f"attention.{part}" for part in parts.split()), "intermediate.dense", "output.dense", "output.LayerNorm"]
    shapes = {f"embeddings.{name}_embeddings.weight": (200, 8) for name in ("word", "position", "token_type")}
    shapes["encoder.relative_attention_bias.weight"] = (32, 2)
    for part in ["embeddings.LayerNorm", *(f"encoder.layer.{layer}.{part}" for layer in (0, 1) for part in parts)]:
        shapes |= {f"{part}.weight": (8,) if "Norm" in part else (8, 8), f"{part}.bias": (8,)}
    noise = {name: np.sin(np.arange(np.prod(shape)) ** 2 + zlib.crc32(name.encode())) for name, shape in shapes.items()}
    save_file({name: noise[name].reshape(shape) for name, shape in shapes.items()}, "model.safetensors")
    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2, "layer_norm_eps": 1e-5}
    network = Transformer(Path("model.safetensors"), {"model_type": kind, "hidden_act": "gelu", **sizes}, None)
    assert network(2 + np.arange(150)[None] % 47)[0, [0, 75, 149], :2].ravel() == pytest.approx(right, abs=2e-4)
