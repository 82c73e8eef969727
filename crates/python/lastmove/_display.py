"""Results as HTML, for notebooks."""

from collections.abc import Iterable, Mapping, Sequence

MAX_ROWS = 200
# A notebook stores all that it shows.
MAX_PICTURE_CHARACTERS = 500_000
MAX_TEXT_CHARACTERS = 10_000


class Drawn:
    """A result that shows as its picture or, if that is too large, as the beginning of its text."""

    text: str
    svg: str

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self.svg if len(self.svg) <= MAX_PICTURE_CHARACTERS else None

    def _repr_html_(self) -> str | None:
        if self._repr_svg_():
            return None
        lines = self.text[:MAX_TEXT_CHARACTERS].rpartition("\n")[0]
        return f"<pre>{_escape(lines)}</pre>" + paragraph("This is only the beginning: `text` and `svg` have it all.")


def html_table(rows: Sequence[Mapping[str, object]], total: int) -> str:
    """A table of the first rows of `total`, without the columns that are empty."""
    names = dict.fromkeys(name for row in rows for name in row)
    columns = [name for name in names if any(row.get(name) is not None for row in rows)]
    if not columns:
        return ""
    head = _row("th", columns)
    body = "".join(_row("td", (row.get(name) for name in columns)) for row in rows)
    rest = paragraph(f"The first {len(rows)} rows of {total}.") if total > len(rows) else ""
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{rest}"


def paragraph(text: str) -> str:
    return f"<p>{_escape(text)}</p>"


def preformatted(text: str) -> str:
    return f"<pre>{_escape(text)}</pre>"


def _row(tag: str, cells: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{'' if cell is None else _escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"


def _escape(text: str) -> str:
    from html import escape  # Its table of entities is slow to load, and scripts never need it.

    return escape(text)
