"""From a torch module to checked ONNX files."""
