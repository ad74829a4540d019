"""`python -m benchmarks [NAME...]` prints each figure beside its target, and fails if one is missed."""

import importlib
import os
import sys
from pathlib import Path

from benchmarks.timing import DATA, Figure, call_seconds

# A benchmark is a module here with `figures()`. One that reads the public data sets says so with `PUBLIC_DATA = True`.
NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef figures(" in path.read_text("utf-8")
)


def verdict(figure: Figure) -> tuple[str, bool]:
    if figure.at_most is not None:
        return f"≤ {figure.at_most:g}", figure.value <= figure.at_most
    if figure.at_least is not None:
        return f"≥ {figure.at_least:g}", figure.value >= figure.at_least
    return "", True


def pace() -> str:
    """A shared machine can halve its speed from one minute to the next. This row shows when it has."""
    return f"| Machine: a fixed loop | {call_seconds(lambda: sum(n * n for n in range(3 * 10**6))):.2f} s | |"


def main(names: list[str]) -> str | None:
    every, missed = NAMES, 0
    if not set(names) <= set(every):
        return f"The benchmarks are: {' '.join(every)}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed lexgold has its bytecode.
    for name in names or every:
        module = importlib.import_module(f"benchmarks.{name}")
        if getattr(module, "PUBLIC_DATA", False) and not DATA.is_dir():
            print(f"\n{name}: skipped, needs the public data sets (set LEXGOLD_DATA)")
            continue
        print(f"\n| {name} | Measured | Target |\n|---|--:|--:|\n{pace()}")
        for figure in module.figures():
            target, met = verdict(figure)
            missed += not met
            value = f"{figure.value:.3g}" if figure.value < 100 else f"{figure.value:,.0f}"
            print(
                f"| {figure.work} | {value} {figure.unit} | {target}{'' if met else ' MISSED'} |", flush=True
            )
        print(pace())
    return f"\nTargets missed: {missed}" if missed else None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
