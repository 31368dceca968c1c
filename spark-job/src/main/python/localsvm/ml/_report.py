"""The HTML report, as a file or as a notebook's output."""

from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path


@dataclass(frozen=True, repr=False)
class Report:
    """One self-contained page. A notebook shows it when it is a cell's value."""

    html: str

    def save(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Writes the page to a local file."""
        with Path(path).open("w" if overwrite else "x", encoding="utf-8") as file:
            file.write(self.html)

    def __repr__(self) -> str:
        return f"<localsvm report, {len(self.html):,} characters>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and scripts apart from the notebook's.
        return (
            '<iframe title="localsvm report" sandbox="allow-scripts" style="width:100%;height:900px;border:0" '
            f'srcdoc="{escape(self.html)}"></iframe>'
        )
