"""The names of types that Python 3.10 lacks."""

import sys

if sys.version_info >= (3, 11):
    from typing import Never, Self, Unpack
else:
    from typing_extensions import Never, Self, Unpack

__all__ = ["Never", "Self", "Unpack"]
