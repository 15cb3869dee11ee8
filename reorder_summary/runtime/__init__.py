"""Model folders, ONNX Runtime sessions and tokens."""
