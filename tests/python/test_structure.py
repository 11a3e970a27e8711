"""Adding, moving and removing xforms and layers."""

import pytest

import flambeau
from flambeau import Affine, Variation, Xform


@pytest.fixture
def three():
    made = flambeau.Flame(width=64, height=64)
    made.palette = flambeau.named_palette("dusk")
    for name, x, y in ("a", 0, 0), ("b", 1, 0), ("c", 0, 1):
        made.xforms.append(Xform(name=name, affine=Affine(0.5, 0, 0, 0.5, x, y), variations=[Variation("linear")]))
    made.finals.append(Xform(name="lens", variations=[Variation("linear")]))
    made.add_curve("xforms.2.color", {0: 0, 1: 1})
    return made


def names(flame):
    return [xform.name for xform in flame.xforms + flame.finals]


def test_chains_stay_whole(three):
    assert three.link_xform(0) == 3
    assert three.link_xform(1, "before") == 4
    assert three.add_xform(Xform(name="new", variations=[Variation("swirl")])) == 5
    assert three.chains() == [[0, 3], [2], [4, 1], [5]]
    assert three.duplicate_xforms([0]) == [6]
    assert three.chains()[-1] == [6, 7]
    three.delete_xforms([3, 4])
    assert three.chains() == [[0], [1], [2], [3], [4, 5]]


def test_objects_and_tracks_stay_with_their_xforms(three):
    a, b, c, lens = three.xforms + three.finals
    assert three.move_xforms([2], before=0) == [0]
    assert (names(three), three.tracks[0].path) == (["c", "a", "b", "lens"], "xforms.0.color")
    assert three.link_xform(3, "before") == 3
    three.remove_xform(1)
    assert [id(each) for each in (*three.xforms, three.finals[1])] == [id(c), id(b), id(lens)]
    assert [each.name for each in (a, b, c, lens)] == ["a", "b", "c", "lens"]


def test_xforms_go_from_one_flame_to_another(three):
    other = three.copy()
    assert other.paste_xforms(three.copy_xforms([2, 3])) == [3, 5]
    assert names(other) == ["a", "b", "c", "c", "lens", "lens"]
    assert [track.path for track in other.tracks] == ["xforms.2.color", "xforms.3.color"]


def test_layers(three):
    assert three.duplicate_layer(0) == 1
    second = three.layers[1]
    second.density = 0.5
    three.show_layer(1, False)
    assert second.density == 0
    three.show_layer(1)
    three.remove_layer(0)
    assert (three.layers[0] is second, second.density, len(three.tracks)) == (True, 0.5, 1)


@pytest.mark.parametrize(
    "edit, error",
    [
        (lambda flame: flame.link_xform(9), flambeau.Error),
        (lambda flame: flame.link_xform(0, "beside"), ValueError),
        (lambda flame: flame.delete_xforms([0, 1, 2]), flambeau.Error),
        (lambda flame: flame.move_xforms([-1], 0), flambeau.Error),
        (lambda flame: flame.remove_layer(0), flambeau.Error),
        (lambda flame: flame.add_xform("linear"), TypeError),
    ],
)
def test_a_refused_edit_changes_nothing(three, edit, error):
    before = three.copy()
    with pytest.raises(error):
        edit(three)
    assert three == before


def test_every_family_gives_a_flame():
    families = flambeau.flame_families()
    made = [flambeau.random_flame(1, options=flambeau.BreedOptions(family=each)) for each in families]
    assert len({flambeau.to_xml(each) for each in made}) == len(families) > 2
