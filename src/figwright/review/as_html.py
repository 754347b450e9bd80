"""A report as one page that needs no other file, with the old and new figures side by side."""

from base64 import b64encode
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from figwright.pages.site import svg
from figwright.pages.site.theme import THEME, palette_css
from figwright.records.record import WIDE
from figwright.review.as_text import printable
from figwright.review.report import Report
from figwright.review.side import Side


def as_html(report: Report, old: Side, new: Side) -> str:
    numbers = count()

    def figure(side: Side, run: str) -> Markup:
        drawn = side.stored(run, WIDE).decode(errors="replace")
        label = f"The figure of {run} in {side.name}"
        return Markup(svg.inline(drawn, f"f{next(numbers)}", label) if "<svg" in drawn else "")

    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    # The figures' labels were placed for this font.
    font = b64encode((THEME / "fonts/SourceSans3-Regular.ttf.woff2").read_bytes()).decode()
    return jinja.get_template("report.html").render(
        report=report, old=old, new=new, figure=figure, palette=Markup(palette_css().decode()), font=font
    )
