"""Nimber arithmetic. Each function raises LimitReached at a limit."""

from collections.abc import Iterable

from . import _core
from ._compat import Unpack
from ._context import Options, context_of
from ._numbers import Number, Numbers, whole, wholes
from ._words import speaks


@speaks
def nim_sum(*numbers: Numbers, **options: Unpack[Options]) -> int:
    """The nim-sum of numbers, or of iterables of them."""
    return _calculate("sum", _flat(numbers) or [0], options)


@speaks
def nim_product(*numbers: Numbers, **options: Unpack[Options]) -> int:
    """The nim-product of numbers, or of iterables of them."""
    return _calculate("product", _flat(numbers) or [1], options)


@speaks
def nim_inverse(number: Number, **options: Unpack[Options]) -> int:
    """The nimber whose nim-product with this one is 1."""
    return _calculate("inverse", [whole(number)], options)


@speaks
def nim_power(base: Number, exponent: Number, **options: Unpack[Options]) -> int:
    """A power under the nim-product. The exponent may be negative."""
    return _calculate("power", [whole(base, "base"), whole(exponent, "exponent")], options)


def _flat(groups: Iterable[Numbers]) -> list[int]:
    return [number for group in groups for number in wholes(group)]


def _calculate(operation: str, numbers: list[int], options: Options) -> int:
    return context_of(options)._ask(_core.nim_calculate, operation, numbers)
