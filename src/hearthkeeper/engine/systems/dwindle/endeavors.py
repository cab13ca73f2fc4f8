"""Endeavors, and the income they bring once in a session."""

from dataclasses import dataclass
from fractions import Fraction

from ...basics import limits
from ...basics.names import checked_name, did_you_mean, fold, loose, quote
from ...basics.refusal import Refusal
from ...basics.words import section, text
from ...dice.chance import percent
from ...play.draft import Draft, require_room
from ...play.table import Table
from ...play.terms import Scene, Terms
from ...state.keys import Key
from ...state.sheet import Sheet
from .loot import tier_die
from .team import require_tier, tier_of

MOST_ENDEAVORS = 25


@dataclass(frozen=True, slots=True)
class Endeavor:
    who: Sheet
    name: str
    overhead: int
    tier: int  # 0 follows the group's
    paused: bool

    @property
    def key(self) -> Key:
        return Key("endeavor", name=fold(self.name))

    @property
    def collected_key(self) -> Key:
        return self.key.sibling("income")

    def die(self, table: Table) -> int:
        return tier_die(table, self.who, self.tier or tier_of(table))

    def line(self, table: Table) -> str:
        return f"{self.name}: d{self.die(table)} − {self.overhead}{' (paused)' if self.paused else ''}"

    def write(self, draft: Draft, paused: bool) -> None:
        mark = {"name": self.name, "overhead": self.overhead, "tier": self.tier, "paused": paused}
        draft.mark(self.who, self.key, mark)


def endeavors_of(*people: Sheet) -> list[Endeavor]:
    return [Endeavor(who, **mark) for who in people for mark in who.every("mark", "endeavor").values()]


def debt_hook(who: Sheet) -> str:
    return f"🪝 Plot hook: {who.name} owes {-who.pool('loot')} loot. To whom?" if who.pool("loot") < 0 else ""


def _find(table: Table, name: str) -> Endeavor:
    if found := next((e for e in endeavors_of(*table.in_play) if fold(e.name) == fold(name)), None):
        return found
    everything = endeavors_of(*table.characters)  # a retired character keeps theirs
    if found := next((e for same in (fold, loose) for e in everything if same(e.name) == same(name)), None):
        return found
    near = did_you_mean(name, (e.name for e in everything)) or " `/dwindle endeavor add` starts one."
    raise Refusal(f"No endeavor here is called {quote(name)}.{near}")


def add(scene: Scene, name: str, overhead: int = 0, tier: int | None = None) -> Terms:
    table, who = scene.table, scene.who
    new = Endeavor(who, checked_name(name, "endeavor"), overhead, tier or 0, paused=False)
    if tier is not None:
        require_tier(table, tier)
    if not 0 <= overhead <= limits.NUMBER:
        raise Refusal(f"Give an `overhead` from 0 to {limits.NUMBER:,}.")
    if clash := next((e for e in endeavors_of(*table.characters) if e.key == new.key), None):
        raise Refusal(f"{clash.who.name} already runs {clash.name}. Choose another name, or remove that one.")
    if len(endeavors_of(who)) >= MOST_ENDEAVORS:
        raise Refusal(f"A character runs {MOST_ENDEAVORS} endeavors at most. Remove one first.")

    def settle(draft: Draft) -> str:
        new.write(draft, paused=False)
        draft.say(f"{new.line(table)} loot, once in each session")
        draft.next_step = "`/dwindle income` collects it."
        return f"{who.name} starts {new.name}"

    return scene.certain("A new endeavor", settle)


def remove(scene: Scene, name: str) -> Terms:
    found = _find(scene.table, name)

    def settle(draft: Draft) -> str:
        draft.mark(found.who, found.key, None)
        return f"{found.who.name} no longer runs {found.name}"

    return scene.certain("The end of an endeavor", settle)


def pause(scene: Scene, name: str, paused: bool = True) -> Terms:
    found = _find(scene.table, name)
    if found.paused == paused:
        other = "resume" if paused else "pause"
        raise Refusal(f"{found.name} is {'already' if paused else 'not'} paused. Did you mean to {other} it?")

    def settle(draft: Draft) -> str:
        found.write(draft, paused)
        return f"{found.name} is {'paused, with no income or overhead' if paused else 'running again'}"

    return scene.certain("An endeavor", settle)


def resume(scene: Scene, name: str) -> Terms:
    return pause(scene, name, paused=False)


def income(scene: Scene) -> Terms:
    table = scene.table
    running = [e for e in endeavors_of(*scene.everyone) if not e.who.mark(e.key)["paused"]]
    due = [e for e in running if not table.used(e.who, e.collected_key, scene.session)]
    if not running:
        raise Refusal(f"{scene.name} has no endeavor running. A GM starts one with `/dwindle endeavor add`.")
    if not due:
        raise Refusal(
            f"{scene.name} has already collected income this session. It comes again at `/session start`."
        )
    groups = [(who, own) for who in scene.everyone if (own := [e for e in due if e.who.owner == who.owner])]
    for who, own in groups:
        require_room(table, who, "loot", sum(e.die(table) - e.overhead for e in own))
        require_room(table, who, "loot", sum(1 - e.overhead for e in own))

    def line(endeavor: Endeavor) -> str:
        die, overhead = endeavor.die(table), endeavor.overhead
        loss = Fraction(max(0, min(die, overhead - 1)), die)
        return (
            f"{endeavor.line(table)} · from {1 - overhead} to {die - overhead} loot · a loss {percent(loss)}"
        )

    def settle(draft: Draft) -> str:
        for who, own in groups:
            draft.heading(who.name)
            total = 0
            for endeavor in own:
                face = draft.roll(endeavor.die(table))
                total += face - endeavor.overhead
                draft.use(who, endeavor.collected_key)
                draft.say(f"🎲 {endeavor.name}: {face} − {endeavor.overhead} = {face - endeavor.overhead}")
            draft.say(draft.add(who, "loot", total), debt_hook(draft.now(who.owner)))
            draft.highlight("award", f"{who.name}: {total:+} loot of income")
        return f"{scene.name} collects income"

    words = text(
        f"{scene.name} asks to collect income", (), (section(w.name, map(line, own)) for w, own in groups)
    )
    return Terms(scene, words, settle)
