"""A table for LaTeX, with booktabs."""

from textcls.views.tables import Table
from textcls.views.wording import shown

_NAMED = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {mark: f"\\{name}{{}}" for mark, name in _NAMED.items()}
    | {"[": "{[}", "*": "{*}", "\n": " ", "\r": " "}  # after a row's end, these two would be its options
)


def as_latex(table: Table) -> str:
    columns = "".join("r" if is_numeric else "l" for is_numeric in table.numeric)
    head, *body = (
        " & ".join(shown(cell).translate(_ESCAPES) for cell in row) + r" \\"
        for row in (table.header, *table.rows)
    )
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            head,
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )
