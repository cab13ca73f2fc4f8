import pytest

from tests.standin.server import Discord


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server
