"""Blend a joint model's precedence with a pointer network's.

A pointer network is cheap enough to learn from a whole corpus, of which a transformer on a CPU
sees a small part. It adds little to the time of a pass.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reorder_summary.editor.order_features import Relations
from reorder_summary.errors import InputError
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.joint.reorderer import RelateTexts
from reorder_summary.reorder.pointer.reorderer import PointerReorderer, pairwise_precedence


def pointer_precedence(pointer: Reorderer, texts: Sequence[str]) -> Logits:
    found = (
        pairwise_precedence(pointer.encode(texts))
        if isinstance(pointer, PointerReorderer)
        else None
    )
    if found is None:
        raise InputError(f"{pointer.name}: a blend needs a pointer network with its FUTURE module")
    return found


def blended(own: Logits, other: Logits, share: float) -> Logits:
    return (1 - share) * own + share * other


@dataclass(frozen=True)
class BlendedRelations:
    own: RelateTexts
    pointer: Reorderer
    share: float
    """The pointer's, from 0 to 1."""

    def __call__(self, texts: Sequence[str]) -> Relations:
        own, other = self.own(texts), pointer_precedence(self.pointer, texts)
        return Relations(blended(own.precedence, other, self.share), own.succession)
