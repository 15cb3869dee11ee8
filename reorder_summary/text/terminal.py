"""Keep users' text from acting on a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def show_controls(text: str) -> str:
    """Spell out escape codes and direction overrides, in a form that JSON reads back."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
