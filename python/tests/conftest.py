import signal

import pytest


@pytest.fixture(autouse=True)
def interruptible():
    """A run started in the background inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
