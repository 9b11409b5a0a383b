"""Finds a model's files: in a folder, in the Hugging Face cache, or on the hub."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from huggingface_hub import constants, hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError
from msgspec import Struct

from remit.core.errors import InputError
from remit.core.location import Location

# mpnet is more accurate and MiniLM makes different errors, so the two together beat either.
THOROUGH = (
    "sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "sentence-transformers/all-MiniLM-L12-v2@a50ef00143b4d5391434df20ae11632588ac25be",
)
QUICK = ("Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9",)
MAX_TEXTS_FOR_THOROUGH = 3000

_WEIGHTS = ("onnx/model.onnx", "model.safetensors", "model.onnx")
_NAME_ON_HUB = re.compile(r"\w[\w.-]*/[\w.-]+(@.+)?")
_NEEDS = "a model has tokenizer.json, and either model.onnx or model.safetensors with config.json"


class ModelUnavailableError(Exception):
    """The model is not on this machine, and may not be downloaded."""


class DownloadError(Exception):
    """The download from the hub failed."""


class ModelFiles(Struct, frozen=True):
    tokenizer: Path
    weights: Path
    config: Path | None


def default_models(texts: int) -> tuple[str, ...]:
    return THOROUGH if texts <= MAX_TEXTS_FOR_THOROUGH else QUICK


def find_model(model: str, download: bool) -> ModelFiles:
    """`model` is a folder, or `owner/name` on the hub with an optional `@revision`."""
    choices = ("model.safetensors",) if model in THOROUGH else _WEIGHTS
    if Path(model).is_dir():
        files = _gather(lambda name: path if (path := Path(model, name)).is_file() else None, choices)
    elif not _NAME_ON_HUB.fullmatch(model) or Path(model).parent.is_dir():
        raise InputError("no such folder", Location(model), "a model is a folder, or `owner/name` on Hugging Face")
    elif not (files := _gather(partial(_from_hub, model, False), choices)):
        if not download or constants.HF_HUB_OFFLINE:
            raise ModelUnavailableError(model.partition("@")[0])
        files = _gather(partial(_from_hub, model, True), choices)
    if not files:
        raise InputError("this is not a model that Remit can run", Location(model), _NEEDS)
    return files


def _gather(find: Callable[[str], Path | None], choices: tuple[str, ...]) -> ModelFiles | None:
    if not (tokenizer := find("tokenizer.json")) or not (weights := next(filter(None, map(find, choices)), None)):
        return None
    if weights.suffix == ".onnx":
        return ModelFiles(tokenizer, weights, None)
    return ModelFiles(tokenizer, weights, config) if (config := find("config.json")) else None


def _from_hub(model: str, download: bool, name: str) -> Path | None:
    repository, _, revision = model.partition("@")
    try:
        return Path(hf_hub_download(repository, name, revision=revision or None, local_files_only=not download))
    except Exception as error:  # The errors of its HTTP client share no base with its own.
        if not download or (isinstance(error, EntryNotFoundError) and not isinstance(error, LocalEntryNotFoundError)):
            return None
        cause = str(error).strip().partition("\n")[0]
        raise DownloadError(f"{repository} could not be downloaded: {cause}") from None
