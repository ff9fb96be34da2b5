import pytest

from tests import tools


@pytest.mark.parametrize(("required", "outcome"), [(True, pytest.fail.Exception), (False, pytest.skip.Exception)])
def test_a_missing_tool_fails_where_tools_are_required(monkeypatch, required, outcome):
    monkeypatch.setattr(tools, "required", required)
    with pytest.raises(outcome, match="no-such-program is not installed"):
        tools.tool("no-such-program")
