"""Training, the only part of the package that imports torch."""

import os

# torch's exporter imports ONNX Runtime before our own sessions can turn its telemetry off.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
