"""The report's templates."""

import jinja2

from reorder_summary.text.terminal import show_controls


def fill(name: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template(name).render(**values)
    return show_controls(page).encode(errors="replace").decode()
