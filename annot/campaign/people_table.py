"""Who is in the campaign, as a table."""

import pandas as pd
from sqlite_utils import Database

from db import people

COLUMNS = ["n", "name", "role", "group", "model", "counts", "valid_link", "pseudonym"]


def people_table(db: Database) -> pd.DataFrame:
    linked = people.with_valid_link(db)
    rows = [
        (p.n, p.name, p.role, p.group, bool(p.model), p.counts, p.n in linked, p.pseudonym)
        for p in people.everyone(db)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)
