"""An export as 1.1.0 wrote it, changed in memory to hold what a test needs."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures" / "1.1.0"
GM = "1"


class OldExport:
    """In the fixtures, user 1 is the GM, and 2, 3 and 4 play characters 1, 2 and 3."""

    def __init__(self, system):
        self.data = json.loads((FIXTURES / f"campaign-{system}.json").read_text(encoding="utf-8"))

    def replace(self, old, new):
        """Replace a piece of the file's text wherever it stands."""
        text = json.dumps(self.data, ensure_ascii=False)
        assert old in text
        self.data = json.loads(text.replace(old, new))

    def seat(self, old_id, member):
        """Put a member of the test's server in the place of one of the file's users."""
        self.replace(f'"{old_id}"', f'"{member.id}"')

    def character(self, owner):
        [found] = (who for who in self.data["characters"] if who["id"] == owner)
        return found

    def add(self, kind, owner, title, lines=(), changes=(), **more):
        """Append an entry, each of whose changes is a kind, a key, and the values before and after."""
        ledger = self.data["ledger"]
        entry = {
            "id": len(ledger) + 1,
            "at": ledger[-1]["at"],
            "session": self.data["campaign"]["session"],
            "kind": kind,
            "character": self.character(owner)["name"],
            "by": GM,
            "approved_by": None,
            "reason": "",
            "text": {"title": title, "lines": list(lines), "sections": []},
            "dice": [],
            "changes": [
                {"owner": owner, "kind": part, "key": key, "before": before, "after": after}
                for part, key, before, after in changes
            ],
            "owners": [owner],
            "about": [],
            "uses": [],
            "highlights": [],
            "origin": None,
            "undoes": None,
            "play": False,
            "audience": None,
            "reveals": [],
        }
        ledger.append(entry | more)
        self.data["campaign"]["entries"] = len(ledger)
        return len(ledger)

    def create(self, name, player):
        owner = len(self.data["characters"]) + 1
        details = {"name": name, "player": player}
        self.data["characters"].append(
            {"id": owner, "name": name, "traits": [], "pools": {}, "marks": {}, "details": details}
        )
        changes = [("detail", key, None, value) for key, value in details.items()]
        self.add("character create", owner, f"{name} joins the campaign", changes=changes, by=player)
        return owner

    def set_trait(self, owner, name, rating, **more):
        who = self.character(owner)
        [trait] = (trait for trait in who["traits"] if trait["name"] == name)
        before = dict(trait)
        trait["rating"] = rating
        lines = [f"{name} {before['rating']} → {rating}"]
        changes = [("trait", name.lower(), before, dict(trait))]
        return self.add("character set", owner, f"{who['name']}'s sheet is updated", lines, changes, **more)

    def note(self, owner, name, text, **more):
        who = self.character(owner)
        key = f"note:{name.lower()}"
        who["details"][key] = [name, text]
        title = f"{who['name']}'s note on {name} is written"
        changes = [("detail", key, None, [name, text])]
        return self.add("character note", owner, title, [f"{name}: {text}"], changes, **more)

    def award(self, owner, pool, amount, **more):
        who = self.character(owner)
        before = who["pools"].get(pool, 0)
        who["pools"][pool] = before + amount
        changes = [("pool", pool, before, before + amount)]
        return self.add("award", owner, f"{who['name']} gets {amount} {pool}", changes=changes, **more)

    async def import_into(self, group):
        await group.slash(group.gm, "campaign import", file=("old.json", json.dumps(self.data).encode()))
        assert len((await group.export())["ledger"]) >= len(self.data["ledger"])
