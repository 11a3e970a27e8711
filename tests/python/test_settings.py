"""Values by their paths."""

import pytest

import flambeau


def test_a_path_changes_the_flame_in_place(flame):
    held, expected = flame.xforms[1], flame.copy()
    flame["xforms.1.weight"] = 3
    flame.set("background", (1, 0.5, 0))
    flame["early_clip"] = True
    flame["supersample"] += 1
    flame["escape_radius"] = float("inf")
    expected.xforms[1].weight, expected.supersample = 3, expected.supersample + 1
    expected.tone.background, expected.tone.early_clip = flambeau.Color(1, 0.5, 0), True
    expected.orbits.escape_radius = float("inf")
    assert flame == expected
    assert held is flame.xforms[1]
    assert flame["background"] == [1, 0.5, 0]
    with pytest.raises(flambeau.Error, match="xforms.1.weight"):
        flame.get("xforms.1.wieght")


def test_settings_are_listed(flame):
    assert {each.path: each.default for each in flambeau.settings()}["gamma"] == flambeau.Tone().gamma
    assert {each.path: each.value for each in flame.settings()}["xforms.1.color"] == flame.xforms[1].color
