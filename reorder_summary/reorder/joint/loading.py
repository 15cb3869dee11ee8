"""Open a joint model's folder."""

from __future__ import annotations

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.joint.blend import BlendedRelations
from reorder_summary.reorder.joint.network import JointGraphs
from reorder_summary.reorder.joint.reorderer import Editors, JointReorderer, RelateTexts
from reorder_summary.reorder.loading import load_model
from reorder_summary.reorder.spec import ModelSpec
from reorder_summary.runtime.folder import ModelConfig, blend_folder
from reorder_summary.runtime.tokens import TextTokenizer


def load(spec: ModelSpec, config: ModelConfig, tokenizer: TextTokenizer) -> Reorderer:
    read: RelateTexts = JointGraphs(spec.folder, tokenizer, config.window, spec.device)
    if config.blend_share:
        inner = blend_folder(spec.folder)
        pointer = load_model(ModelSpec(inner, str(inner), device=spec.device))
        read = BlendedRelations(read, pointer, config.blend_share)
    editors = Editors.shipped(config.editor) if config.editor else Editors.for_folder(spec.folder)
    return JointReorderer(spec.name, read, editors, spec.decoder or config.decoder, spec.reload)
