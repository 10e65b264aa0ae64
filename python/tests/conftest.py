import pytest

import landgrab


@pytest.fixture
def starter():
    return landgrab.example("starter")


@pytest.fixture
def endless():
    """A market whose value no machine proves within a test's time."""
    return landgrab.generate("market", sites=120, seed=3)
