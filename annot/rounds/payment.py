"""The lists that a platform takes, from the table of people."""

import re
from decimal import ROUND_HALF_UP, Decimal

import pandas as pd

from annot.errors import Refusal

_FINISHED = ["completed", "no_work"]


def to_approve(people: pd.DataFrame) -> list[str]:
    """Those who finished, with nothing flagged."""
    return _finished(people, flagged=False)


def to_look_at(people: pd.DataFrame) -> list[str]:
    """Those who finished with a flag, which decides nothing by itself."""
    return _finished(people, flagged=True)


def to_pay(people: pd.DataFrame, per_task: str = "") -> list[str]:
    """Everyone who finished or did some work, unless excluded. With a price, each line is `id,amount`."""
    tasks = people["answers"] + people["ratings"] + people["checks"]
    paid = (people["state"] != "excluded") & ((tasks > 0) | people["state"].isin(_FINISHED))
    if not per_task.strip():
        return list(people["id"][paid])
    if not re.fullmatch(r"[0-9]{1,6}([.,][0-9]{1,6})?", per_task.strip()):
        raise Refusal("“{amount}” is not an amount. Write it like this: 0.05", amount=per_task)
    price = Decimal(per_task.strip().replace(",", "."))
    owed = zip(people["id"][paid], tasks[paid], strict=True)
    return [f"{who},{(price * n).quantize(Decimal('0.01'), ROUND_HALF_UP)}" for who, n in owed if n]


def _finished(people: pd.DataFrame, flagged: bool) -> list[str]:
    return list(people["id"][people["state"].isin(_FINISHED) & (people["flags"].map(bool) == flagged)])
