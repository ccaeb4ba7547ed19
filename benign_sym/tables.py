"""Tables as pandas holds them. pandas is an extra, so it is imported here alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from benign_sym.errors import InputError


def to_frame(rows: Iterable[Mapping[str, Any]]) -> Any:
    try:
        import pandas
    except ImportError:
        raise InputError('to_pandas needs pandas: pip install "benign-sym[pandas]"') from None
    return pandas.DataFrame(list(rows))
