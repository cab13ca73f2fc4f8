"""One person at the panels: pressing, picking and filling in forms, within Discord's limits."""

from tests.group import all_components, components, labels, said
from tests.watching import messages

USER_MENU = 5
FILE_BOX = 19


def _width(text):
    return len(text.encode("utf-16-le")) // 2


def check_limits(message):
    """simcord checks only some of these."""
    every = all_components(message)
    ids = [item["custom_id"] for item in every if "custom_id" in item]
    assert len(ids) == len(set(ids)) and all(len(id) <= 100 for id in ids), ids
    assert len(every) <= 40
    assert sum(_width(item.get("content", "")) for item in every) <= 4000
    for item in every:
        assert _width(item.get("label", "")) <= 80 and _width(item.get("placeholder", "")) <= 150
        assert len(item.get("components", ())) <= (5 if item["type"] == 1 else 40)
        options = item.get("options", ())
        assert len(options) == len({option["value"] for option in options}) <= 25
        assert all(0 < _width(option[key]) <= 100 for option in options for key in ("label", "value"))
        assert all(_width(option.get("description") or "") <= 100 for option in options)
        assert sum(bool(option.get("default")) for option in options) <= item.get("max_values", 1)


def is_filled(menu):
    return ":" in menu["placeholder"].partition(" · ")[0]


def boxes_of(form):
    return {row["label"]: row["component"] for row in form["components"]}


class Hand:
    """`at` is the message that they look at: the first private answer to their last press, if it had one."""

    def __init__(self, who, at):
        self.who = who
        self.at = at
        self.last = None
        self.posted = None  # the first public answer to the latest press that had one
        self.presses = 0

    @property
    def text(self):
        return said(self.at)

    @property
    def buttons(self):
        return labels(self.at)

    @property
    def menus(self):
        return [item for item in components(self.at) if "placeholder" in item]

    @property
    def form(self):
        return boxes_of(self.last.modal)

    def has_menu(self, prompt):
        return any(item["placeholder"].startswith(prompt) for item in self.menus)

    def menu(self, prompt):
        found = [item for item in self.menus if item["placeholder"].startswith(prompt)]
        assert found, (prompt, [item["placeholder"] for item in self.menus], self.text)
        return found[0]

    def rows(self, prompt):
        return {option["label"]: option.get("description") or "" for option in self.menu(prompt)["options"]}

    def saw(self, result):
        self.last = result
        self.presses += 1
        for message in reversed(messages(result)):
            check_limits(message)
            assert "went wrong" not in said(message) and "couldn't show" not in said(message)
            if message.ephemeral:
                self.at = message
            else:
                self.posted = message
        return self

    async def press(self, label, on=None):
        message = on or self.at
        found = [each for each in labels(message) if each == label or each.startswith(f"{label} (")]
        assert found, (label, labels(message), said(message))
        return self.saw(await self.who.click(message, label=found[0]))

    async def pick(self, prompt, *wanted):
        """By the rows' labels. One row is looked for through the menu's pages."""
        menu = self.menu(prompt)
        if menu["type"] == USER_MENU:
            return self.saw(await self.who.select(self.at, wanted, custom_id=menu["custom_id"]))
        values = {option["label"]: option["value"] for option in menu["options"]}
        if len(wanted) == 1 and wanted[0] not in values and "More ▸" in values:
            await self.pick(prompt, "More ▸")
            return await self.pick(prompt, *wanted)
        assert set(wanted) <= values.keys(), (wanted, list(values))
        picked = [values[label] for label in wanted]
        return self.saw(await self.who.select(self.at, picked, custom_id=menu["custom_id"]))

    async def send(self, **answers):
        """The form that has just opened. Each keyword begins a box's label, with _ for a space."""
        values = {
            box["custom_id"]: box.get("value") or "" for box in self.form.values() if box["type"] != FILE_BOX
        }
        for start, answer in answers.items():
            [box] = (box for label, box in self.form.items() if label.startswith(start.replace("_", " ")))
            values[box["custom_id"]] = answer
        return self.saw(await self.who.submit_modal(self.last, values))


async def table_panel(group):
    return await group.do(group.gm, "campaign panel")


async def my_character(group, who):
    return await Hand(who, await table_panel(group)).press("My character")


async def gm_desk(group, who=None):
    return await Hand(who or group.gm, await table_panel(group)).press("GM desk")
