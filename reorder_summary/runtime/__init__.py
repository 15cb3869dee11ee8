"""Run a model: check its folder, tokenise its input, and start its ONNX session."""
