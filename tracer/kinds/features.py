"""The features, as an answer names them: in a formula, or each by itself."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tracer.core.errors import InputError
from tracer.core.expr import Expr, Unknown, unknown
from tracer.core.parser import parse_formula
from tracer.kinds.spelling import FIGURES

if TYPE_CHECKING:
    from tracer.authoring.data import Dataset


def feature_for(text: str, data: Dataset) -> str:
    """The name of the feature that goes by this symbol or number, such as x2, x₂ or 2. Other text stays."""
    found = re.fullmatch(r"(?i)(?:[xvz]_?|feature ?)?(\d{1,2})\.?", unicodedata.normalize("NFKC", text))
    if text.casefold() in map(str.casefold, data.features):
        return text
    if found and 0 < int(found[1]) <= len(data.features):
        return data.features[int(found[1]) - 1]
    return data.features[0] if text == "x" and len(data.features) == 1 else text


def is_in_features(text: str, data: Dataset) -> bool:
    """Whether text is a formula in the features, and more than one's bare name."""
    if FIGURES.fullmatch(text):
        return False
    try:
        formula = formula_in_features(text, data)
    except InputError:
        return False
    return bool(formula.args) and any(isinstance(leaf, Unknown) for leaf in formula.leaves())


def formula_in_features(text: str, data: Dataset) -> Expr:
    text = re.sub(r"(?<![\w.])(\d+\s*/\s*\d+)\s*(?=[^\W\d])", r"(\1) ", text)  # 20/27 v₁
    return parse_formula(re.sub(r"(?<![^\W\d])([vxz])_\{?(\d+)\}?", r"\1\2", text), _names(data))


def _names(data: Dataset) -> Mapping[str, Expr]:
    """Features that were mapped or rescaled are others than the table's, and don't go by its names."""
    point = list(unknown(len(data.features)))
    is_prepared = data.mapping or data.standardise
    names = {f"{letter}{i}": x for letter in ("zx" if is_prepared else "vx") for i, x in enumerate(point, start=1)}
    if is_prepared:
        return names
    axes = dict(zip("xyz", point)) | ({"v": point[0]} if len(point) == 1 else {}) if len(point) <= 3 else {}
    return axes | names | dict(zip(map(str.lower, data.features), point)) | dict(zip(data.features, point))
