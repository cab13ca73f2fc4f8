"""Spending XP: on a character's ranks, or on the team's Tier."""

from ...costs import cost_row, price_of, step_cost
from ...draft import Draft, require_points
from ...refusal import Refusal
from ...sheet import Sheet, Trait
from ...table import Table
from ...terms import Scene, Terms
from ...traits import claim_note, claim_trait, growth_title, next_rating

TOP_TIER = 5
_BAR = 10


def tier_of(table: Table) -> int:
    return max(1, min(TOP_TIER, int(table.campaign.marks.get("tier", 1))))


def tier_die(table: Table, tier: int) -> int:
    if not 1 <= tier <= TOP_TIER:
        raise Refusal(f"There is no Tier {tier}. Give one from 1 to {TOP_TIER}.")
    return int(table.game.book.rules["tier_dice"][tier - 1])


def table_price(table: Table, category: str, new: int = 1) -> int:
    """A price that belongs to no trait. It is at least 1, so nothing comes from nothing."""
    row = Trait(category, category, 0)
    return max(1, step_cost(table.campaign, row, cost_row(table, row, "price") or "1", new))


def progress(table: Table, tier: int, pool: int) -> str:
    if tier == TOP_TIER:
        return f"Tier {tier}, the highest"
    price = table_price(table, "tier", tier + 1)
    filled = min(_BAR, pool * _BAR // price)
    return f"Tier {tier} {'█' * filled}{'░' * (_BAR - filled)} {pool}/{price} XP to Tier {tier + 1}"


def xp_step(table: Table, who: Sheet, trait: Trait, rating: int | None = None) -> tuple[int, int]:
    """The rank that XP would bring, and its price."""
    row = cost_row(table, trait, "price")
    if row is None or trait.name == table.game.book.rules["never_raised"]:
        raise Refusal(f"XP never raise {trait.name}. Choose a Skill, an ability or another Resource.")
    new = next_rating(table, who, trait, rating)
    return new, price_of(who, trait, row, new)


def advance(scene: Scene, trait: str, category: str | None = None, rating: int | None = None) -> Terms:
    table, who = scene.table, scene.who
    found = claim_trait(table, who, trait, category)
    new, price = xp_step(table, who, found, rating)

    def settle(draft: Draft) -> str:
        draft.say(
            f"{draft.grow(who, found, new)} · {draft.add(who, 'xp', -price)}",
            claim_note(who, found, category),
        )
        return f"{who.name} raises {found.name} to {table.game.show(table, found.at(new))}"

    return scene.certain(f"{growth_title(table, who, found, new)}, for {price} XP", settle)


def invest(scene: Scene, xp: int) -> Terms:
    table, who, campaign = scene.table, scene.who, scene.table.campaign
    start, held = tier_of(table), campaign.pool("team")
    if xp < 1:
        raise Refusal("Give `xp` as 1 or more.")
    if start == TOP_TIER:
        raise Refusal(
            f"The team is at Tier {TOP_TIER}, the highest. Spend XP on a character with `/advance`."
        )
    require_points(table, who, "xp", xp)
    prices = [table_price(table, "tier", tier) for tier in range(start + 1, TOP_TIER + 1)]
    taken = max(0, min(xp, sum(prices) - held))

    def settle(draft: Draft) -> str:
        tier, pool = start, held + taken
        draft.say(f"{who.name}: {draft.add(who, 'xp', -taken)}")
        draft.say(
            f"{xp - taken} XP that the top Tier does not need stay with {who.name}." if taken < xp else ""
        )
        for price in prices:
            if pool < price:
                break
            tier, pool = tier + 1, pool - price
            draft.mark(campaign, "tier", tier)
            draft.say(f"Tier {tier - 1} → {tier}, for {price} XP")
            draft.highlight("news", f"The team reaches Tier {tier}!")
        draft.add(campaign, "team", pool - held)
        draft.say(progress(table, tier, pool))
        draft.highlight("growth", f"{who.name}: put {taken} XP in the team pool")
        return f"{who.name} puts {taken} XP in the team pool"

    uses = [campaign.slot("pool", "team"), campaign.slot("mark", "tier")]
    return scene.certain(f"{who.name} asks to put {taken} XP in the team pool", settle, uses)


def set_tier(scene: Scene, tier: int, pool: int = 0) -> Terms:
    table, campaign = scene.table, scene.table.campaign
    tier_die(table, tier)
    room = table_price(table, "tier", tier + 1) if tier < TOP_TIER else 1
    if not 0 <= pool < room:
        raise Refusal(f"At Tier {tier} the pool holds 0 to {room - 1} XP. Give a `pool` in that range.")

    def settle(draft: Draft) -> str:
        draft.mark(campaign, "tier", tier)
        draft.add(campaign, "team", pool - campaign.pool("team"))
        draft.say(progress(table, tier, pool))
        return f"The team is at Tier {tier}"

    return scene.certain("The team's Tier", settle)
