"""`hearthkeeper rules try`: its script, and the command as a process."""

import os
import re
import signal
import subprocess
import sys

import pytest

from scripts.make_docs import ROOT

from .trying import play_example, try_rules

RULES = """name = "Lantern Road"
[pools.xp]
label = "XP"
awarded = true
[categories.skill]
label = "Skills"
names = ["Climb", "Haggle", "Sneak"]
cap = 5
costs.price = "new * 2"
"""
WICK = "/character create name:Wick\n/award xp character:Wick amount:20\n"
COMMAND = [sys.executable, "-m", "hearthkeeper", "rules"]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and a pseudo-terminal")


async def test_the_manuals_script_plays():
    page = (ROOT / "docs/own-rules.md").read_text("utf-8")
    rules = re.search(r"```toml\n(.*?)```", page, re.S)[1]
    played = await try_rules(rules, re.search(r"```script\n(.*?)```", page, re.S)[1])
    assert played[0] == ""
    assert "[Approve] [Deny] [Withdraw]" in played[3]
    assert "XP 5 → 3" in played[4] and "Asked by Alice, approved by Gwen (GM)" in played[4]
    assert "Climb" in played[5]


async def test_as_changes_who_types_and_presses():
    script = """
        as Bob
        /character create Moth
        /award xp Moth 5
        as gm: /award xp Moth 5
        /advance Climb
        press Approve
        as both
        press Approve
    """
    played = await try_rules(RULES, script)
    assert "only Bob sees this" in played[2] and "Only a GM" in played[2]
    assert "XP 0 → 5" in played[3]
    assert "only Bob sees this" in played[5]
    assert "Asked by Bob, approved by Gwen (GM)" in played[7]


async def test_buttons_menus_and_forms():
    script = """
        press fill
        fill skills: Climb 2, Sneak 1
        submit
        /advance Climb
        /advance Haggle
        press Deny on Climb
        press Add a reason
        fill Not in this rain
        press Withdraw
        /advance Sneak
        /advance Haggle
        /pending
        pick Approve some: 1, Haggle
    """
    played = await try_rules(RULES, WICK + script.lstrip())
    assert "Skills: Climb 0, Haggle 0, Sneak 0" in played[2]
    assert "Climb 2" in played[4]
    assert "Denied: Wick asks to raise Climb" in played[7]
    assert "Not in this rain" in played[9]
    assert "Withdrawn" in played[10] and "Haggle" in played[10]
    assert "[Approve some ▾]" in played[13]
    assert "Sneak 1 → 2" in played[14] and "Haggle 0 → 1" in played[14]
    assert "discord.com" not in played


async def test_the_panel_leads_to_a_raise_with_no_command():
    script = """
        press My character
        press New character
        fill Name: Wick
        submit
        press GM desk
        press Award
        pick Amount: 5
        press Award
        press Grow
        pick Haggle
        press Ask
    """
    played = await try_rules(RULES, script, approve=True)
    assert "only Alice sees this" in played[0] and "only Gwen (GM) sees this" in played[4]
    assert "✓ Amount: 5" in played[6]
    assert "only Alice sees this" in played[8]  # though the GM posted the award
    assert re.search(r"- Haggle · .*2 XP", played[8])
    assert "XP 5 → 3" in played[10]
    assert "###" not in played and "-#" not in played


async def test_menus_of_several_and_of_people():
    script = """
        as Bob: /character create Moth
        press GM desk
        press Award
        pick Wick, Moth
        pick Who:
        as Bob
        press My character
        pick Hand to
        pick Cara
    """
    played = await try_rules(RULES, WICK + script.lstrip())
    assert "✓ Wick" in played[5] and "✓ Moth" in played[5]
    assert "✓ Wick" not in played[6] and "- Wick" in played[6]
    assert "handed to Cara" in played[10]


async def test_a_forms_file_is_given_by_its_path(tmp_path):
    sheet = tmp_path / "wick.csv"
    sheet.write_text("Climb,3\n")
    script = f"""
        press My character
        press New character
        fill Name: Wick
        fill A file: nowhere.csv
        fill A file: {sheet}
        submit
        /sheet
    """
    played = await try_rules(RULES, script, approve=True, strict=False)
    assert "a file's path" in played[1]
    assert played.faults == ["Can't read nowhere.csv: No such file or directory."]
    assert re.search(r"Climb 3|●●●○○ Climb", played[-1])


async def test_a_cards_menu_is_picked_from():
    script = """
        /character create name:Amy traits:Ingenuity 3
        /growth years 1 (dice: 1, 2)
        pick impuls
    """
    played = await try_rules("doctor-who", script, approve=True)
    assert "- Impulsive" in played[1]
    assert "Bad Trait Impulsive" in played[2]


async def test_a_secret_card_is_decided_from_pending():
    script = (
        "/advance Climb secret:true\npress Approve\n/pending\npress Approve\n/advance Sneak\npress Approve"
    )
    played = await try_rules(RULES, WICK + script, strict=False)
    assert played.faults == ["Only Alice sees that card. `/pending` shows it to the GM."]
    assert "Climb 0 → 1" in played[5]
    assert "Wick raises Sneak" in played[7]  # though Alice has a later copy of that card


async def test_cards_in_another_channel_are_shown_and_approved():
    script = "/campaign channel approvals approvals\napprove on\n/advance Climb\napprove off\n/advance Sneak"
    played = await try_rules(RULES, WICK + script)
    assert "(in #approvals)" in played[4] and "Wick raises Climb" in played[4]
    assert "Wick raises" not in played[6]


async def test_given_dice_are_rolled_and_a_misfit_is_named():
    script = """
        /character create Ash
        /roll 2d6 (dice: 2, 9)
        press Approve
        dice 2 6
        press Approve
        approve on
        /roll 1d6 (dice: 1, 2)
        /roll 3d6 (dice: 1)
        /rol 1d6 (dice: 4)
        dice 5
    """
    played = await try_rules(RULES, script, seed=1, strict=False)
    assert "a d6 cannot show 9" in played[2]
    assert re.search(r"🎲 2 +6", played[4])
    assert "no use for 2" in played[6]
    assert "took 3 dice and you gave 1" in played[7]
    assert played.faults[-1] == "These dice were never rolled: 5."


async def test_a_seed_repeats_a_transcript():
    script = "/character create Ash\n/roll 10d20"
    first, again, other = [str(await try_rules(RULES, script, approve=True, seed=n)) for n in (1, 1, 2)]
    assert first == again != other


async def test_a_mistyped_line_says_what_to_change_and_play_goes_on():
    faults = {
        "/advanc Climb": "Did you mean /advance?",
        "/character creat Bo": "Did you mean /character create",
        "/award character:Wick amount:10": "needs another word, as in /award points",
        "/award xp Wick amont:10": "no option “amont”. Did you mean amount?",
        "/advance trat:Climb": "no option “trat”",
        "/award xp character:Wick amount:ten": "It takes a whole number",
        "/advance": "needs “trait:”",
        "/rules import": "path of a file",
        "/rules import file:nowhere.toml": "Can't read nowhere.toml",
        "advance Climb": "start with a slash",
        "pres Approve": "Did you mean press?",
        "press Approve": "“Fill in the sheet”",
        "press Fill on Moth": "No message with buttons says “Moth”",
        "pick Climb": "No message has a menu",
        "fill Climb 1": "No form is open",
        "as Zed": "There is no person “Zed”",
        "approve": "`press Approve`",
        "dice six": "Give whole numbers",
    }
    played = await try_rules(RULES, WICK + "\n".join([*faults, "/advance Climb"]), strict=False)
    for words, fault in zip(faults.values(), played.faults, strict=True):
        assert words in fault
    assert "Wick asks to raise Climb" in played[-1]


async def test_help_lists_the_lines_the_games_commands_and_their_options():
    played = await try_rules("coc7", "help\nhelp commands\nhelp /advance\nhelp plan")
    assert "press Approve" in played[0]
    assert "/develop" in played[1] and "/award bp" not in played[1]
    assert "trait: Which trait" in played[2]
    assert "/plan add" in played[3]


async def test_an_edited_file_is_imported_by_its_path(tmp_path):
    edited = tmp_path / "dear rules.toml"
    edited.write_text(RULES.replace("new * 2", "new * 7"))
    script = f"/rules import file:{edited}\npress Adopt\n/advance Climb\n/rules export"
    played = await try_rules(RULES, WICK + script)
    assert "for 7 XP" in played[4]
    assert "new * 7" in played[5]


@pytest.mark.parametrize(
    ("example", "complaint"),
    [
        ("/advance Climb\n    XP 20 → 19", "does not follow /advance Climb"),
        ("/roll 1d6", "no face left"),
        ("/advance Climb (dice: 3)", "never rolled"),
    ],
)
async def test_an_example_that_is_wrong_fails_its_test(example, complaint):
    with pytest.raises(AssertionError, match=complaint):
        await play_example(RULES, WICK + example)


@pytest.fixture
def options(tmp_path):
    """For a process whose folder, and whose temporary folder, hold only the rules."""
    (tmp_path / "rules.toml").write_text(RULES)
    environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONUTF8": "1"}
    yield {"cwd": tmp_path, "env": environment, "encoding": "utf-8"}
    assert [path.name for path in tmp_path.iterdir()] == ["rules.toml"]


def run(options, *arguments, script=""):
    return subprocess.run([*COMMAND, *arguments], input=script, capture_output=True, timeout=120, **options)


def test_a_piped_script_reads_as_a_transcript(options):
    script = f"\ufeff# Wick\n\n{WICK}as Bob\n/oops\nas both\n/advance Climb\nquit\n/party"
    done = run(options, "try", "rules.toml", "--approve", "--seed", "7", script=script)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Lantern Road has no mistakes")
    assert "\n> # Wick\n> /character create name:Wick\n  │ Wick joins" in done.stdout
    assert "\nBob> /oops\n  ! " in done.stdout
    assert "XP 20 → 18" in done.stdout
    assert done.stdout.endswith("> quit\n")


def test_a_bad_file_gets_the_report_of_rules_check(options, tmp_path):
    (tmp_path / "rules.toml").write_text(RULES.replace("cap =", "kap ="))
    tried = run(options, "try", "rules.toml", script=WICK)
    assert (tried.returncode, tried.stdout) == (1, run(options, "check", "rules.toml").stdout)
    assert "Did you mean `cap`?" in tried.stdout


def test_an_unknown_name_gets_the_list_of_games(options):
    tried = run(options, "try", "vampire")
    assert tried.returncode == 1 and "v5" in tried.stderr


@needs_posix
@pytest.mark.parametrize("ending", ["Ctrl-D", "SIGINT", "SIGTERM"])
def test_a_terminal_ends_cleanly(options, ending):
    keyboard, terminal = os.openpty()
    pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "try", "v5"], **pipes, **options) as process:
        try:
            os.write(keyboard, b"/character create Ash\n")
            assert any("Ash joins" in line for line in process.stdout)
            if ending == "Ctrl-D":
                os.write(keyboard, b"\x04")
            else:
                process.send_signal(getattr(signal, ending))
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
    assert (process.returncode, errors) == (0, "")
