"""Saving keeps what the artist wrote."""

from pathlib import Path

import pytest

import flambeau

FAULTS = Path(__file__).parents[1] / "data/faults"
KEPT = (FAULTS / "kept-on-save.flame").read_text()


@pytest.fixture
def theirs(tmp_path):
    path = tmp_path / "theirs.flame"
    path.write_text(KEPT)
    return path


def test_only_the_edit_changes_in_the_same_file_or_another(theirs):
    [flame] = flambeau.load(theirs)
    flame.xforms[0].weight = 3
    for path in theirs.with_name("other.flame"), theirs:
        assert flambeau.save(flame, path) == path
        assert path.read_text().split() == KEPT.replace('weight="0.5"', 'weight="3"', 1).split()


def test_what_its_program_lacks_goes_beside_the_original(theirs):
    [flame] = flambeau.load(theirs)
    flame.estimator.radius = 3
    with pytest.warns(UserWarning, match="theirs-edited.flame"):
        beside = flambeau.save(flame, theirs)
    assert theirs.read_text() == KEPT
    assert flambeau.load(beside) == [flame]
    assert flambeau.save(flame, theirs, force=True) == theirs


def test_a_flame_read_without_its_unknown_variation_keeps_it_and_its_place(theirs):
    theirs.write_text(KEPT.replace("julian=", 'odd="1" julian='))
    with pytest.warns(UserWarning, match="odd"):
        [flame] = flambeau.load(theirs, ignore_unknown=True)
    flame.quality = 7
    flambeau.save(flame, theirs)
    assert [theirs.read_text().count(text) for text in ("<flame ", 'odd="1"', 'quality="7"')] == [1, 1, 1]


def test_a_loop_has_its_flames_pace():
    loop = flambeau.Animation.loop(flambeau.load(FAULTS / "clockwise.flame")[0])
    assert (loop.seconds, loop.time_of(30, 300)) == (10, 0.1)


def test_a_flame_is_saved_back_into_the_letter_that_it_came_in(flame):
    Path("letter.txt").write_text(f"Dear Ann,\n{flambeau.to_xml(flame)}Yours, Bo\n")
    with pytest.raises(flambeau.Error, match="something else"):
        flambeau.save(flambeau.random_flame(1, options=flambeau.BreedOptions(tries=1)), "letter.txt")
    (quoted,) = flambeau.load("letter.txt")
    quoted.quality = 7
    flambeau.save(quoted, "letter.txt")
    assert flambeau.load("letter.txt")[0].quality == 7
    assert Path("letter.txt").read_text().endswith("Yours, Bo\n")


def test_a_pack_is_saved_beside_its_original_only_once(tmp_path):
    one = """<flame version="Apophysis 7x" name="{}" size="8 8"><xform weight="1" linear="1" coefs="1 0 0 1 0 0"/>
    <color index="0" rgb="255 0 0"/></flame>"""
    path = tmp_path / "pack.flame"
    path.write_text(f"<flames>{one.format('a')}{one.format('b')}</flames>")
    flames = flambeau.load(path)
    flames[0].duplicate_layer(0)
    with pytest.warns(UserWarning, match="pack-edited.flame"):
        beside = flambeau.save(flames, path)
    flames = flambeau.load(beside)
    flames[1].duplicate_layer(0)
    assert flambeau.save(flames, beside) == beside
    assert [len(flame.layers) for flame in flambeau.load(beside)] == [2, 2]
