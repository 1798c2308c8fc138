"""Turns keywords into the values of the schema's options, by the kind that each declares."""

import functools
import keyword
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _core
from ._errors import InputError
from ._numbers import milliseconds, show, whole, wholes
from ._words import tr


class Option(NamedTuple):
    name: str
    kind: str
    least: int
    most: int | None


@functools.cache
def keywords_of(command: str) -> dict[str, Option]:
    """A command's own options by their keywords; for "", those that every command takes."""
    options = [Option(*each) for each in _core.options(command)]
    return {
        each.name.replace("-", "_") + "_" * keyword.iskeyword(each.name): each for each in options
    }


def values_of(command: str, named: Mapping[str, Any], rest: Any) -> dict[str, Any]:
    """The values given, from a function's `named` arguments or else taken out of its `**rest`."""
    values = {}
    for word, option in keywords_of(command).items():
        value = named[word] if word in named else rest.pop(word, None)
        if value is not None and (option.kind != "flag" or value):
            values[option.name] = _value(value, word, option)
    return values


def _lengths(value: Any, word: str, option: Option) -> list[int]:
    """One length, or the least and the greatest."""
    if isinstance(value, range):
        if not value or value.step != 1:
            raise InputError(tr("{} must rise in steps of 1, unlike {}", word, show(value)))
        value = (value[0], value[-1])
    lengths = [whole(each, word, option.least, option.most) for each in wholes(value, word)]
    several = isinstance(value, Iterable) and getattr(value, "shape", None) != ()
    if len(lengths) != (2 if several else 1):
        raise InputError(tr("{} is a number, a range or a pair, not {}", word, show(value)))
    return lengths


def _value(value: Any, word: str, option: Option) -> object:
    """A number or a list of them, or else text, which is read as the program reads it."""
    match option.kind:
        case "flag":
            return True
        case "count" if isinstance(value, str) and option.most is None:
            if value != "all":
                raise InputError(tr("{} is a number or 'all', not {}", word, show(value)))
            return value
        case "count":
            return whole(value, word, option.least, option.most)
        case "formula" if callable(value):
            return value
        case "lengths":
            return _lengths(value, word, option)
        case "number":
            return whole(value, word)
        case "bounds":
            return wholes(value, word)
        case "seconds":
            return milliseconds(value, word)
        case "size" if not isinstance(value, str):
            return whole(value, tr("{}, in bytes,", word), least=1024)
        case "file" if isinstance(value, os.PathLike | bytes):
            return os.fsdecode(value)
    if not isinstance(value, str):
        raise TypeError(tr("{} must be text, not {}", word, show(value)))
    return value
