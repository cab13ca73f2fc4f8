"""A bug behind any command, button, menu or form reaches the user in brief, and the log in full."""

import pytest

from hearthkeeper.bot.delivery.flood import Allowance
from hearthkeeper.bot.services import asking, deciding
from tests.group import pick, refusal, said


@pytest.mark.parametrize("door", ["command", "button", "menu", "form"])
async def test_an_error_is_private_and_logged(group, monkeypatch, caplog, door):
    await group.start("wod", Cujo="")
    denied, card, _ = [await group.do(group.alice, "roll", what=size) for size in "123"]
    await group.gm.click(denied, label="Deny")
    form, listed = await group.gm.click(denied, label="Add a reason"), await group.slash(group.gm, "pending")

    def broken(*_, **__):
        raise ZeroDivisionError("a bug")

    monkeypatch.setattr(asking, "terms_of", broken)
    monkeypatch.setattr(deciding, "_load", broken)
    answer = await {
        "command": lambda: group.slash(group.alice, "advance", trait="Brawl"),
        "button": lambda: group.gm.click(card, label="Approve"),
        "menu": lambda: pick(group.gm, listed, "Open", 1),
        "form": lambda: group.gm.submit_modal(form, {"field0": "No"}),
    }[door]()
    assert "went wrong" in refusal(answer) and "a bug" not in said(answer)
    assert "Traceback" in caplog.text and "ZeroDivisionError: a bug" in caplog.text
    caplog.clear()


def test_an_allowance_refills_and_is_each_users_own():
    now = [0.0]
    allowance = Allowance(6, clock=lambda: now[0])
    assert [allowance.take(1) for _ in range(7)] == [True] * 6 + [False]
    assert allowance.take(2)
    now[0] = 10
    assert [allowance.take(1) for _ in range(2)] == [True, False]
