import re
import tomllib
from pathlib import Path

import pytest

from tests.play import Play

CASES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_example(case):
    play = Play(case["system"]).add(traits=case.get("traits", ""), **case.get("pools", {}))
    play.set(**case.get("options", {}))
    for step in case["steps"]:
        terms = play.terms(step["do"], **step.get("with", {}))
        outcome = play.settle(terms, step.get("dice", ()))
        assert step.get("card", "asks") in str(terms.text)
        assert "result" not in step or step["result"] in str(outcome.text)
    for name, value in case.get("after", {}).items():
        assert (play.sheet().pool(name) if name.islower() else play.rating(name)) == value


def test_the_example_in_the_manual_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/engine.md").read_text("utf-8")
    code, printed = re.findall(r"```(?:python|text)\n(.*?)```", page, re.S)[:2]
    exec(code, {})
    assert capsys.readouterr().out == printed
