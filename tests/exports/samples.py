import pandas as pd

from exports.tables import write_table


def table_of(columns, rows, format):
    return write_table(pd.DataFrame(rows, columns=columns, dtype=object), format)
