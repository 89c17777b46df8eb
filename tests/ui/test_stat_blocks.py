"""A stat block, from the clipboard into the fight."""

BLOCK = "Wren\nTop Speed 150 km/h, Armor 5, Crew 2\nWeapons: Spike gun (Damage 2d6)"


def test_a_stat_block_joins_the_fight_in_three_inputs(gm):
    gm.add("Mule")
    gm.app.clipboard().setText(BLOCK)
    gm.press("Ctrl+V")
    assert "Assumed: Car · structure 36, shared among 5 locations" in gm.texts()
    gm.press("Return")
    gm.press("Return")
    wren = [*gm.state.vehicles.values()][-1]
    assert (wren.name, wren.design.max_speed, len(gm.state.aboard(wren.id))) == ("Wren", 150, 2)


def test_with_no_fight_it_starts_one(gm):
    gm.app.clipboard().setText(BLOCK)
    for key in ("Ctrl+V", "Return", "Return"):
        gm.press(key)
    assert [each.name for each in gm.state.vehicles.values()] == ["Wren"]
