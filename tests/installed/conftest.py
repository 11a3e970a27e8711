import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def prefix():
    """Where `cmake --install` put everything."""
    if "FLAMBEAU_PREFIX" not in os.environ:
        pytest.fail("FLAMBEAU_PREFIX must name an installation; `.ci/run packages` makes one")
    return Path(os.environ["FLAMBEAU_PREFIX"])
