import pytest

from layoutlite.version import is_compiled


@pytest.fixture
def count_calls(monkeypatch):
    """Starts a list that gains the second argument, such as a method's first, of each call of a function."""
    if is_compiled():
        pytest.skip("compiled code does not see patches")

    def count(owner, name):
        calls, original = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: calls.append(arguments[1]) or original(*arguments))
        return calls

    return count
