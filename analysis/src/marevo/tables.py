"""Reading the CSV files that marevo writes, also after a spreadsheet has saved them again."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from marevo.errors import InputError


def read_text(path: Path, errors: str = "strict") -> str:
    try:
        return path.read_text("utf-8-sig", errors)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as CSV in UTF-8") from error


def _column_name(field: str) -> str:
    return re.sub(r"[ -]", "_", field.strip().lower())


def _find_header(lines: Sequence[str], required: Sequence[str], source: str) -> tuple[int, str]:
    """The header's index, and the separator that it uses."""
    for index, line in enumerate(lines):
        for separator in ",;\t|":
            names = {_column_name(field.strip().strip('"')) for field in line.split(separator)}
            if names.issuperset(required):
                return index, separator
    raise InputError(f"{source}: no header with the columns {', '.join(required)}")


def parse_table(text: str, required: Sequence[str], source: str) -> pd.DataFrame:
    """Every field as text, indexed by line number. Titles, empty rows and repeated headers go."""
    lines = io.StringIO(text, newline=None).readlines()
    first, separator = _find_header(lines, required, source)
    reader = csv.reader(lines[first:], delimiter=separator, skipinitialspace=True, strict=True)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a field may list many seeds
    rows = {}
    try:
        header = [field.strip() for field in next(reader)]
        for fields in reader:
            row = [field.strip() for field in fields]
            if any(row) and row != header:
                if len(row) != len(header):
                    raise csv.Error(f"{len(row)} fields, where the header has {len(header)}")
                rows[first + reader.line_num] = row
    except csv.Error as error:
        raise InputError(f"{source}:{first + reader.line_num}: {error}") from error
    if not rows:
        raise InputError(f"{source}: no rows below the header")
    table = pd.DataFrame(list(rows.values()), list(rows), [_column_name(name) for name in header])
    table = table.loc[:, table.columns != ""]
    if table.columns.has_duplicates:
        raise InputError(f"{source}: two columns have the same name")
    return table


def numbers(column: pd.Series, source: str) -> pd.Series:
    """A column of `parse_table` as numbers, or an error that names the first field that is none."""
    values = pd.to_numeric(column, errors="coerce")
    if values.isna().any():
        line = values.isna().idxmax()
        hint = "; use a decimal point, and no thousands separator" if "," in column[line] else ""
        raise InputError(f"{source}:{line}: {column.name} is {column[line]!r}, not a number{hint}")
    # pandas rounds the last of 17 digits loosely, and Python exactly.
    return column.map(float) if values.dtype.kind == "f" else values
