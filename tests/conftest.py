import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

from support.program import Table, set_width  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    set_width(200)
    return tmp_path / "home"


@pytest.fixture
def say():
    return Table()
