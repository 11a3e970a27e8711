import copy
import io
import pickle
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import numpy as np
import pytest
from PIL import Image

import flambeau
from flambeau import Affine, Color, Flame, Variation, Xform, _core, _values
from flambeau._base import Record

DATA = Path(__file__).parent / "data"
BROKEN = '<flame name="bad" size="8 8" scale="1"><xform weight="1" swril="1" linear="1" coefs="1 0 0 1 0 0"/>{}</flame>'
BROKEN = BROKEN.format('<palette count="2" format="RGB">000000FFFFFF</palette>')


def test_defaults_are_the_librarys():
    flame = Flame()
    flame.xforms.append(Xform(variations=[Variation()]))
    flame.tone.curves[0].points.append(flambeau.CurvePoint())
    flame.tracks.append(flambeau.Track())
    assert (flame, flambeau.BreedOptions()) == _core.defaults()


def test_every_choice_is_an_enumerations_values_in_order(examples):
    headers = "".join(path.read_text() for path in (examples.parent / "include/flambeau").rglob("*.hpp"))
    bodies = re.findall(r"enum class \w+ : [\w:]+ {(.*?)}", re.sub("//.*", "", headers), re.DOTALL)
    enumerations = {tuple(re.findall(r"\w+", body)) for body in bodies}
    choices = [get_args(each) for each in vars(_values).values() if get_origin(each) is Literal]
    assert get_args(_values.Flavor) in choices
    assert set(choices) <= enumerations


def test_every_record_is_exported():
    records = {name for name, each in vars(_values).items() if isinstance(each, type) and issubclass(each, Record)}
    assert records - set(flambeau.__all__) == {"Record", "FlameFields"}


def test_the_parts_of_a_solid_reach_the_library(flame):
    flame.solid = True
    flame.lamps = [flambeau.Lamp(altitude=20, color=Color(1, 0.5, 0))]
    flame.materials.append(flambeau.Material(response="cosa_halve"))
    flame.xforms[0].field = flambeau.Field(type="value_noise", seed=-5)
    flame.xforms[0].variations[0].flavor = "jwildfire"
    assert (flame["lamps.0.altitude"], flame["xforms.0.field_seed"]) == (20, -5)
    assert flambeau.parse(flambeau.to_xml(flame, dialect="flambeau")) == [flame]


def test_a_flame_is_posed_on_its_tracks(flame):
    flame.tracks = [flambeau.Track(path="gamma", envelope=flambeau.Envelope(kind="linear", keys=[0, 1, 10, 3]))]
    flame.frame = 5
    assert (flame.posed().tone.gamma, flame.posed().tracks) == (2, [])


def test_an_xform_stays_the_flames_own_as_its_list_grows(flame):
    first = flame.xforms[0]
    flame.xforms.extend(Xform(variations=[Variation()]) for _ in range(50))
    first.weight = 7
    first.variations[0].weight = 0.25
    read = flambeau.parse(flambeau.to_xml(flame))[0]
    assert (read.xforms[0].weight, read.xforms[0].variations[0].weight, len(read.xforms)) == (7, 0.25, 54)


def test_resizing_and_framing_edit_in_place(flame):
    camera, scale = flame.camera, flame.camera.scale
    flame.resize(128, 50)
    assert (flame.width, flame.height, camera.scale) == (128, 50, 2 * scale)
    camera.center_x = 100
    flame.auto_frame()
    assert abs(camera.center_x) < 2


def test_a_copy_shares_nothing(flame):
    other = flame.copy()
    other.xforms[0].affine.a = 9
    assert flame.xforms[0].affine.a == 1
    assert copy.deepcopy(flame) == flame


def test_a_misspelt_field_is_an_error(flame):
    with pytest.raises(AttributeError):
        flame.qualty = 3
    with pytest.raises(AttributeError):
        flame.palette.colors[0].r = 1


@pytest.mark.parametrize(
    ("statement", "kind", "message"),
    [
        ("flame.xforms[1].weight = 'x'", TypeError, "flame.layers[0].xforms[1].weight must be a number, not 'x'"),
        ("flame.width = 1.5", TypeError, "flame.width must be an integer"),
        ("flame.width = 2**40", OverflowError, "flame.width must be an integer of 32 bits"),
        ("flame.xforms.append(None)", TypeError, "xforms[4] must be a flambeau.Xform, not None"),
        ("flame.filter.shape = 'round'", ValueError, "flame.filter.shape must be one of ('gaussian', "),
        ("flame.tone.curves.pop()", ValueError, "flame.tone.curves must be a sequence of 4"),
        ("flame.tone.background = (1, 1)", TypeError, "background must be 3 or 4 numbers"),
        ("flame.xforms[1].variations[0].parameters['power'] = None", TypeError, "parameters['power'] must be a number"),
        ("flame.xforms[1].variations[0].parameters['powr'] = 3", flambeau.Error, 'julian has no parameter "powr"'),
        ("flame.tone.gamma = -1", flambeau.Error, "gamma"),
    ],
)
def test_a_bad_value_is_named(flame, statement, kind, message):
    exec(statement)
    with pytest.raises(kind, match=re.escape(message)):
        flame.render()


@pytest.mark.parametrize("wrong", [None, [1]])
@pytest.mark.parametrize(
    ("call", "name"),
    [
        ("load(wrong)", "path"),
        ("parse('', dialect=wrong)", "dialect"),
        ("parse('', ignore_unknown=wrong)", "ignore_unknown"),
        ("to_xml(flame, dialect=wrong)", "dialect"),
        ("save_image(np.zeros((1, 1, 3), 'u1'), 'a.png', dpi=wrong)", "dpi"),
        ("save_image(np.zeros((1, 1, 3), 'u1'), 'a.jpg', jpeg_quality=wrong)", "jpeg_quality"),
        ("named_palette(wrong)", "name"),
        ("random_flame(wrong)", "seed"),
        ("random_flame(1, size=(wrong, 1))", "size[0]"),
        ("interpolate(flame, wrong, 0)", "second"),
        ("Animation.loop(wrong)", "flame"),
        ("Animation.loop(flame).at(wrong)", "time"),
        ("Animation.keyframes([flame], stagger=wrong)", "stagger"),
        ("Animation.sequence([flame], loops=wrong)", "loops"),
        ("Progressive(flame).refine(wrong)", "quality"),
        ("render_many([flame], threads=wrong)", "threads"),
        ("render_many([flame], device=wrong)", "device"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(flame, call, name, wrong):
    with pytest.raises(TypeError, match=re.escape(f"{name} must be ")):
        eval(f"flambeau.{call}")


@pytest.mark.parametrize(
    "call",
    ["flambeau.load(path)", "flambeau.save(flame, path)", "flambeau.Checkpoint(path)", "flame.render(checkpoint=path)"],
)
def test_a_path_is_not_cut_at_a_null(flame, call):
    with pytest.raises(ValueError, match="must be a file name"):
        eval(call, globals(), {"flame": flame, "path": "a\0b"})


def test_numpy_values_are_taken(flame):
    expected = flame.render()
    flame.width, flame.quality, flame.tone.early_clip = np.int64(64), np.float32(20), np.False_
    flame.palette.colors = np.array(flame.palette.colors)[:, :3]
    assert np.array_equal(flame.render(), expected)


def test_files_keep_everything(examples):
    flames = [flambeau.load(path)[0] for path in sorted(examples.glob("*.flame"))]
    flames[0].name = "braise ardente, é"
    flambeau.save(flames, "all.flame")
    assert flambeau.load("all.flame") == flames
    assert flambeau.parse(Path("all.flame").read_bytes()) == flames


def test_a_dialect_warns_of_what_it_loses(flame):
    flame.camera.pitch = 1
    with pytest.warns(UserWarning, match="loses in flam3"):
        flambeau.to_xml(flame, dialect="flam3")


def test_a_failed_save_leaves_the_file_whole(flame):
    Path("old.flame").write_text("old")
    with pytest.raises(flambeau.Error):
        flambeau.save([flame, Flame()], "old.flame")
    assert Path("old.flame").read_text() == "old"


def test_a_broken_flame_is_an_error_unless_that_is_waived(flame):
    text = BROKEN + flambeau.to_xml(flame)
    with pytest.raises(flambeau.Error, match='1: unknown variation "swril"'):
        flambeau.parse(text)
    with pytest.warns(UserWarning, match="swril"):
        assert flambeau.parse(text, skip_broken=True) == [flame]
    with pytest.warns(UserWarning, match="swril"):
        assert len(flambeau.parse(text, ignore_unknown=True)) == 2


def test_a_missing_file_is_named_whatever_its_bytes():
    with pytest.raises(flambeau.Error, match="caf\udce9.flame"):
        flambeau.load("caf\udce9.flame")


def test_pickles_keep_even_an_unfinished_flame(flame):
    for each in flame, Flame():
        assert pickle.loads(pickle.dumps(each)) == each
    assert b"flambeau._" not in pickle.dumps(flame)


def test_the_first_releases_pickle_opens():
    expected = Flame(name="kept", width=32, height=24, shutter=flambeau.Shutter(width=1))
    expected.palette.colors = [Color(1, 0.5, 0)]
    expected.xforms.append(Xform(affine=Affine(e=2), variations=[Variation("julian", 0.5, {"power": 3}, stage="post")]))
    expected.tone.curves[1].points.append(flambeau.CurvePoint(0.5, 0.25))
    assert pickle.loads((DATA / "flame-0.1.pickle").read_bytes()) == expected


def test_the_motions_of_the_first_releases_pickle_are_tracks():
    flame = pickle.loads((DATA / "motions-0.1.pickle").read_bytes())
    assert [(track.path, track.source, track.amount, track.frequency, track.offset) for track in flame.tracks] == [
        ("xforms.1.color", "sine", 0.25, 2, 0),
        ("xforms.1.affine.e", "sine", 0.5, 2, 0),
        ("xforms.1.julian.dist", "sine", 3, 2, 0),
        ("xforms.1.pre_blur", "sine", 0.125, 2, 0),
        ("finals.0.opacity", "saw", -1, 1, 0.25),
    ]
    moved = flambeau.Animation.loop(flame).at(0.125)
    assert (moved["xforms.1.julian.dist"], moved["xforms.1.pre_blur"], moved["finals.0.opacity"]) == (4, 0.125, 0.25)
    assert 'note="a &lt; b"' in flambeau.to_xml([flame])
    assert pickle.loads(pickle.dumps(flame)) == flame


def test_a_notebook_shows_a_small_picture(flame):
    assert np.array_equal(Image.open(io.BytesIO(flame._repr_png_())), flame.render())
    flame.resize(9600, 600)
    assert Image.open(io.BytesIO(flame._repr_png_())).size == (480, 30)
    assert Flame()._repr_png_() is None


def test_a_preview_of_a_deep_zoom_takes_few_samples(flame):
    flame.camera.zoom = 3
    assert np.array_equal(Image.open(io.BytesIO(flame._repr_png_())), flame.render(quality=400 / 4**3))


def test_interpolation(flame):
    brighter = flame.copy()
    brighter.tone.brightness = 19
    assert flambeau.interpolate(flame, brighter, 0.25).tone.brightness == pytest.approx(11.5)
    sequence = flambeau.Animation.sequence([flame, brighter], loops=2, closed=True)
    assert (sequence.start, sequence.end, sequence.at(3.5).tone.brightness) == (0, 6, 19)
    assert flambeau.Animation.loop(flame).at(0.5).xforms[0].affine.a == pytest.approx(-1)


def test_breeding_goes_by_the_seed_and_the_options(flame):
    options = flambeau.BreedOptions(variations=["linear", "spherical"], tries=2)
    first, again, other = (flambeau.random_flame(seed, size=(48, 32), options=options) for seed in (1, 1, 2))
    assert first == again != other
    assert (first.width, first.height) == (48, 32)
    assert {each.name for xform in first.xforms for each in xform.variations} <= {"linear", "spherical"}
    assert len(flambeau.mutate(flame, 1, options=flambeau.BreedOptions(method="add_xform", tries=1)).xforms) == 5
    union = flambeau.cross(flame, first, 1, options=flambeau.BreedOptions(method="union", tries=1))
    assert len(union.xforms) == 4 + len(first.xforms)
    with pytest.raises(ValueError, match="seed"):
        flambeau.mutate(flame, -1)
