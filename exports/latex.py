"""A table for a paper, in LaTeX with booktabs."""

import re
import unicodedata

import pandas as pd

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    # After `\\` or `\midrule`, a bare bracket or star would be taken as an argument.
    | {character: "{" + character + "}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "α": r"$\alpha$",
        "ρ": r"$\rho$",
        "τ": r"$\tau$",
    }
)
_LIGATURE = re.compile(r"([-',])(?=\1)")


def write_tabular(frame: pd.DataFrame) -> str:
    """Columns of numbers are set to the right, and a missing value is a dash."""
    body = frame.astype(object).where(frame.notna(), None)
    numeric = (all(isinstance(cell, int | float | None) for cell in column) for _, column in body.items())
    alignment = "".join("r" if numbers else "l" for numbers in numeric)
    header, *lines = (" & ".join(map(_cell, row)) + r" \\" for row in [frame.columns, *body.to_numpy()])
    opening = [
        r"% Needs \usepackage{booktabs} and \usepackage[T1]{fontenc}.",
        rf"\begin{{tabular}}{{{alignment}}}",
    ]
    return "\n".join(
        [*opening, r"\toprule", header, r"\midrule", *lines, r"\bottomrule", r"\end{tabular}", ""]
    )


def _cell(value: object) -> str:
    if value is None:
        return "--"
    if isinstance(value, float):
        return f"{value:.3f}".replace("-", "$-$")
    return escaped(str(value))


def escaped(text: str) -> str:
    text = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    return _LIGATURE.sub(r"\1{}", text.translate(_ESCAPES))
