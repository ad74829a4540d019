"""Who is in the campaign, as a table."""

import pandas as pd
from sqlite_utils import Database

from db import people


def people_table(db: Database) -> pd.DataFrame:
    linked = people.with_valid_link(db)
    rows = [(p.name, p.role, p.group, p.n in linked, p.pseudonym) for p in people.everyone(db)]
    return pd.DataFrame(rows, columns=["name", "role", "group", "valid_link", "pseudonym"])
