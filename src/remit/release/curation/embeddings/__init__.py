"""Sentence embeddings on ONNX Runtime. This package needs the extra `leaks`."""

import os

# ONNX Runtime reports its use to its makers, unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
