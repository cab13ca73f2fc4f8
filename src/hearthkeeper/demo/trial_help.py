"""What `help` prints in `rules try`."""

from .seat import Seat
from .suggesting import usable_commands

_HELP = """\
/advance trait:Brawl   Any command, as in Discord. Most options' names can be left out.
press Approve          Press the latest such button. `press Deny on Brawl` says on which card.
press My character     Open the player's panel, as `press GM desk` opens the GM's.
pick Brawl             Pick from the latest menu that has it. `pick Approve some: 1, 2` names the menu.
pick Who:              Empty a menu of several picks.
fill Skills: Brawl 2   Replace a box of the open form. A form with one box takes `fill TEXT`, and is sent.
fill A file: ash.csv   A box for a file takes its path.
submit                 Send the open form.
as Bob                 Be the GM, or a player such as Alice or Bob. `as Bob: /sheet` is for one line.
as both                As at the start: Alice plays, and Gwen gives the GM's commands and decides cards.
approve on             Have Gwen approve each public card at once, until `approve off`.
dice 2 6               The faces of the next roll. A line may also end with `(dice: 2, 6)`.
help commands          List this game's commands. `help /advance` gives one's options.
quit                   Stop, as Ctrl-D and Ctrl-C do. Nothing is kept.
# A comment            Skipped, as a blank line is."""


async def help_on(topic: str, seat: Seat) -> list[str]:
    if not topic:
        return _HELP.splitlines()
    name = " ".join(topic.lower().removeprefix("/").split())
    if command := seat.commands.get(name):
        lines = [f"/{name}: {command.description}"]
        for option in command.parameters:
            note = "" if option.required else " (optional)"
            lines.append(f"  {option.name}{note}: {option.description}")
        return lines
    if name == "commands":
        names = list(await usable_commands(seat))
    else:
        names = [each for each in seat.commands if each.startswith(f"{name} ")]
    if not names:
        return [f"There is no help on “{topic}”. Type `help` or `help commands`."]
    return [f"/{each}: {seat.commands[each].description}" for each in names]
