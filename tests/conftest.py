import pytest
from support import Project


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project, which is also the working folder."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
