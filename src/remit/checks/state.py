"""How a backend's final state differs from the part of it that a case expects."""

import math
from collections.abc import Iterator
from typing import Any

from remit.core.wording import count
from remit.redaction.quoting import shorten, show_value
from remit.redaction.secrets import mask_secrets
from remit.rules.contract.constraints import same_value

_WIDTH = 120
_ROUNDING = 1e-12


def differences(expected: Any, actual: Any, path: str = "state") -> Iterator[str]:
    """A mapping may have more keys, unless it is to be empty. A list may not have more items, as a second refund."""
    if isinstance(expected, dict) and isinstance(actual, dict) and expected:
        for key, value in expected.items():
            if key in actual:
                yield from differences(value, actual[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is missing, and should be {_shown(key, value)}"
    elif isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            yield f"{path} has {count(len(actual), 'item')}, not {len(expected):,}: {_shown(path, actual)}"
        else:
            for index, pair in enumerate(zip(expected, actual, strict=True)):
                yield from differences(*pair, f"{path}.{index}")
    elif not same_value(expected, actual) and not _differ_by_rounding(expected, actual):
        yield f"{path} is {_shown(path, actual)}, not {_shown(path, expected)}"


def _differ_by_rounding(expected: Any, actual: Any) -> bool:
    """A balance of 0.1 + 0.2 is 0.3."""
    if type(actual) is not float or type(expected) not in (int, float) or abs(expected) > 2**53:
        return False
    return math.isclose(expected, actual, rel_tol=_ROUNDING, abs_tol=_ROUNDING)


def _shown(path: str, value: Any) -> str:
    """Some secrets are known only by the name of their field."""
    label = f"{show_value(path.rpartition('.')[2])}: "
    return shorten(mask_secrets(label + show_value(value, 4 * _WIDTH)).removeprefix(label), _WIDTH)
