"""Sentence embeddings on ONNX Runtime. This package needs the extra `leaks`."""

import os

# ONNX Runtime sends telemetry unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
