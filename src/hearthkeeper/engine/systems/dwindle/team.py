"""The team's Tier. Its steps and prices are `[tracks.tier]` in the file."""

from ...basics.refusal import Refusal
from ...mechanics.track import follow_rises, progress, step_of, step_price
from ...play.draft import Draft, require_points
from ...play.table import Table
from ...play.terms import Scene, Terms

TIER = "tier"


def tier_of(table: Table) -> int:
    return step_of(table, table.campaign, TIER)


def require_tier(table: Table, tier: int) -> None:
    track = table.rules.tracks[TIER]
    if not track.start <= tier <= track.most:
        raise Refusal(f"There is no Tier {tier}. Give one from {track.start} to {track.most}.")


def invest(scene: Scene, xp: int) -> Terms:
    table, who, campaign, track = scene.table, scene.who, scene.table.campaign, scene.table.rules.tracks[TIER]
    if xp < 1:
        raise Refusal("Give `xp` as 1 or more.")
    if tier_of(table) == track.most:
        raise Refusal(
            f"The team is at Tier {track.most}, the highest. Spend XP on a character with `/advance`."
        )
    require_points(table, who, "xp", xp)
    to_the_top = sum(
        step_price(table, campaign, track, tier) for tier in range(tier_of(table) + 1, track.most + 1)
    )
    taken = max(0, min(xp, to_the_top - campaign.pool("team")))

    def settle(draft: Draft) -> str:
        draft.say(f"{who.name}: {draft.add(who, 'xp', -taken)}")
        draft.say(
            f"{xp - taken} XP that the top Tier does not need stay with {who.name}." if taken < xp else ""
        )
        draft.rises[campaign.slot("pool", "team")] = 0  # a lowered price may already be met
        draft.add(campaign, "team", taken)
        follow_rises(draft)
        draft.say("" if draft.is_trial else progress(draft.table_now, campaign, TIER))
        draft.highlight("growth", f"{who.name}: put {taken} XP in the team pool")
        return f"{who.name} puts {taken} XP in the team pool"

    return scene.certain(f"{who.name} asks to put {taken} XP in the team pool", settle)


def set_tier(scene: Scene, tier: int, pool: int | None = None) -> Terms:
    table, campaign, track = scene.table, scene.table.campaign, scene.table.rules.tracks[TIER]
    require_tier(table, tier)
    room, held = (
        step_price(table, campaign, track, tier + 1) if tier < track.most else 1,
        campaign.pool("team"),
    )
    new = held if pool is None else pool
    if not 0 <= new < room:
        raise Refusal(
            f"The team pool has {held} XP, and at Tier {tier} it holds 0 to {room - 1}. "
            "Give a `pool` in that range."
        )

    def settle(draft: Draft) -> str:
        draft.mark(campaign, TIER, tier)
        draft.say(
            draft.add(campaign, "team", new - held) if new != held else "",
            progress(draft.table_now, campaign, TIER),
        )
        return f"The team is at Tier {tier}"

    return scene.certain("The team's Tier", settle)
