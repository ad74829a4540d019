"""Lock the installed versions of all that lexgold needs to run: `.venv/bin/python -m scripts.write_constraints`.

To move to newer ones, empty constraints.txt, run `make models test` in a fresh clone, then run this.
"""

import tomllib
from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


def needed(requirements: list[str], found: set[str]) -> set[str]:
    for requirement in map(Requirement, requirements):
        name = canonicalize_name(requirement.name)
        if name not in found and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            found = needed(requires(name) or [], found | {name})
    return found


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    models = {Requirement(requirement).name for requirement in project["optional-dependencies"]["models"]}
    names = sorted(needed(project["dependencies"], set()) | models)
    lines = [
        "# Written by scripts/write_constraints.py.",
        *(f"{name}=={version(name).partition('+')[0]}" for name in names),
    ]
    (ROOT / "constraints.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
