"""Brings what TOML, numpy, pandas or sympy hand over to the few types that JSON can hold, losing no digit."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from tracer.core.errors import InputError

_MOST_NESTING = 12


def plain(value: Any, depth: int = 0) -> Any:
    if depth > _MOST_NESTING:
        raise InputError(f"lists or tables are nested more than {_MOST_NESTING} deep. Remove the extra brackets.")
    if type(value) in (int, str):
        return value
    if type(value) is list:
        return [plain(item, depth + 1) for item in value]
    if hasattr(value, "dtype") and not getattr(value, "shape", ()):
        # A numpy scalar. The text of a float32 is the decimal that was meant, which its conversion would not be.
        value = Decimal(str(value)) if value.dtype.kind == "f" else value.item()
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Decimal):
        return float(value) if value.is_finite() and Decimal(repr(float(value))) == value else str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if hasattr(value, "columns"):  # a data frame
        return plain(list(zip(*(value[column].to_numpy() for column in value.columns))), depth)
    if hasattr(value, "to_numpy"):  # a series, which widens a float32 when it is iterated
        return plain(value.to_numpy(), depth)
    if hasattr(value, "is_Matrix") and value.is_Matrix:
        return plain(value.tolist(), depth)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [plain(item, depth + 1) for item in value]
    if hasattr(value, "evalf"):  # sympy's spelling of a number, in that of a formula
        return re.sub(r"\bE\b", "exp(1)", str(value).replace("log(", "ln("))
    return str(value)
