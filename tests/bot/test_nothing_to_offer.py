"""An empty list of suggestions says why, and its note can't be taken for an answer."""


async def note(group, who, command, option, typed="", /, **filled):
    [entry] = await who.autocomplete(group.channel, command, option, typed, **filled)
    assert "ⓘ" in entry["name"] and len(entry["name"]) <= 100 and len(entry["value"]) <= 100
    return entry


async def says(group, who, command, option, typed, words, /, **filled):
    """The note has these words; and sent by its value or its label, it is refused."""
    entry = await note(group, who, command, option, typed, **filled)
    assert words in entry["name"]
    told = [
        await group.refused(who, command, **filled, **{option: entry[part]}) for part in ("name", "value")
    ]
    assert told[0] == told[1] and "ⓘ" not in told[0]
    return told[0]


async def test_each_cause_is_named(group):
    alice = group.alice
    await says(group, alice, "advance", "trait", "", "campaign")
    await group.start("v5", Cujo="Brawl 2")
    await says(group, group.bob, "advance", "trait", "", "no character here yet")
    await says(group, alice, "develop", "character", "", "another game")
    await says(group, alice, "award xp", "character", "", "Only a GM", amount=1)
    await says(group, alice, "sheet", "character", "Zzz", "No character like that")
    assert "/award xp" in await says(group, alice, "advance", "trait", "", "missing. A GM gives more")
    await says(group, alice, "advance", "trait", "bra", "That takes 9 XP")
    await says(group, alice, "advance", "trait", "Zzz", "No trait like that")
    await says(group, alice, "plan remove", "trait", "", "no goal")


async def test_a_wait_is_named(group):
    await group.start("wod", Cujo="Brawl 2")
    await group.play(group.alice, "advance", trait="Brawl", dice=[1])
    await says(group, group.alice, "advance", "trait", "", "must wait until a GM's /session start")


async def test_a_note_never_becomes_a_name(group):
    await group.start("hearth", Wren="Dodge 52")
    entry = await note(group, group.alice, "advance", "trait")
    assert "Nothing is ticked" in entry["name"]
    await group.refused(
        group.gm, "character set", character="Wren", trait=entry["value"], rating=5, category="skill"
    )
    await says(group, group.alice, "tick", "trait", "", "Nothing is ticked", remove=True)


async def test_free_text_is_left_alone(group):
    await group.start("wod", Cujo="Brawl 2")
    for command, option, typed, filled in [
        ("roll", "what", "7", {}),
        ("roll", "what", "2d6+1", {}),
        ("roll", "difficulty", "3", {"what": "Brawl"}),
        ("advance", "trait", "Zzz", {"category": "merit"}),
        ("advance", "rating", "", {"trait": "Brawl"}),
        ("fast opposed", "opponent", "Zzz", {"value": "3", "against": "3"}),
        ("character note", "name", "Zzz", {}),
    ]:
        assert await group.alice.autocomplete(group.channel, command, option, typed, **filled) == []
    # A new name may yet get its category, so its note stands for the name itself.
    entry = await note(group, group.alice, "advance", "trait", "Zzz")
    assert (
        "raise Zzz "
        in (await group.do(group.alice, "advance", trait=entry["name"], category="merit")).embeds[0].title
    )


async def test_a_note_tells_nothing_of_a_private_sheet(group):
    await group.start("v5", Cujo="Brawl 2", Mara="Brawl 4")
    await group.do(group.gm, "campaign set", option="sheets", value="private")
    entry = await note(group, group.alice, "advance", "trait", character="Mara")
    assert "private" in entry["name"] and "XP" not in entry["name"]


async def test_a_note_tells_nothing_of_a_secret(group):
    await group.start("v5", Cujo="Brawl 2", Mara="Brawl 4")
    before = await note(group, group.alice, "advance", "trait", character="Mara")
    await group.quietly(group.gm, "award xp", character="Mara", amount=2, secret=True)
    assert await note(group, group.alice, "advance", "trait", character="Mara") == before
