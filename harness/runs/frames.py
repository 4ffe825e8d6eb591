"""What every reader of a user's DataFrame of scores checks."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from harness.contracts.errors import InputError

ONE_ROW_PER_RUN = "A row is one run: average its episodes, and keep only its final step."


def checked_rows(
    frame: pd.DataFrame, title: str, required: Sequence[str], optional: Sequence[str]
) -> list[dict[str, Any]]:
    """Each row's cells in those columns. An empty one is `None`."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The {title} must be a pandas DataFrame, not {type(frame).__name__}.")
    if absent := [name for name in required if name not in frame.columns]:
        raise InputError(f"The {title} lacks {', '.join(absent)}. Its columns are {list(frame.columns)}.")
    if frame.empty:
        raise InputError(f"The {title} has no rows.")
    names = [name for name in (*required, *optional) if name in frame.columns]
    if twice := [name for name in names if name in frame.columns[frame.columns.duplicated()]]:
        raise InputError(f"The {title} has two columns named '{twice[0]}'.")
    columns = [frame[name].to_numpy(dtype=object, na_value=None, copy=True).tolist() for name in names]
    return [dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True)]
