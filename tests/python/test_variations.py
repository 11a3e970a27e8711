import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import flambeau
from flambeau import Affine, Variation, Xform, formula
from flambeau.formula import cos, select, sin


@flambeau.variation
def my_swirl(p, twist=1):
    angle = twist * (p.x**2 + p.y**2)
    return p.x * sin(angle) - p.y * cos(angle), p.x * cos(angle) + p.y * sin(angle)


def gasket(variation):
    flame = flambeau.Flame(width=48, height=48, quality=2000)
    flame.camera.scale = 16
    flame.palette = flambeau.named_palette("dusk")
    for x, y in (0, 0), (1, 0), (0, 1):
        flame.xforms.append(Xform(affine=Affine(0.6, 0, 0, 0.6, x, y), variations=[variation], color=x))
    return flame


def distance(first, second):
    return np.abs(gasket(first).render().astype(float) - gasket(second).render()).mean()


def value_of(function):
    """What a function of a recorded -2.5 gives, read from where a flame plots it."""

    @flambeau.variation
    def probe(p):
        return function(p.x), 0

    flame = flambeau.Flame(width=2001, height=1, quality=10)
    flame.palette.colors = [flambeau.Color(1, 1, 1)]
    flame.xforms.append(Xform(affine=Affine(0, 0, 0, 0, -2.5, 0), variations=[probe()]))
    view = flambeau.Progressive(flame, device="cpu")
    view.refine(10)
    return (view.histogram()[0, :, 3].argmax() - 1000) / flame.camera.scale


def test_a_custom_swirl_is_the_built_in_one():
    assert distance(my_swirl(0.9), Variation("swirl", 0.9)) < 0.2
    assert distance(my_swirl(0.9, twist=1.5), Variation("swirl", 0.9)) > 5


def test_a_flame_carries_its_variation():
    flame = gasket(my_swirl(twist=2))
    assert flambeau.parse(flambeau.to_xml(flame)) == [flame]
    assert pickle.loads(pickle.dumps(flame)) == flame
    Path("my_swirl.formula").write_text(my_swirl().formula)
    assert flambeau.load_variation("my_swirl.formula") == my_swirl()


@pytest.mark.parametrize(
    "text",
    [
        *("x + 1", "1 - x", "x - 1", "np.float64(2) * x", "x / 2", "5 / x", "-x", "+x", "abs(x)", "x**2", "(x / 2)**3"),
        *("2**x", "x % 2", "x % -2", "7 % x", "x // 2", "7 // x", "sum([x, x])"),
        *("x < 1", "x <= -3", "1 > x", "x >= -2.5", "x == -2.5", "x != -2.5", "(x < 0) & (x > 0)", "(x < 0) | (x > 0)"),
    ],
)
def test_operators_mean_what_they_do_in_python(text):
    function = eval(f"lambda x: {text}")
    assert value_of(function) == pytest.approx(float(function(-2.5)), abs=0.011)


@pytest.mark.parametrize("name", [name for name in formula.__all__ if hasattr(math, name)])
def test_functions_are_those_of_math(name):
    def function(module, x):
        return getattr(module, name)(*((x, 2) if name in ("atan2", "hypot", "fmod") else (x / -4,)))

    assert value_of(lambda x: function(formula, x)) == pytest.approx(function(math, -2.5), abs=0.011)


def test_choosing():
    assert value_of(lambda x: select(~(x > 0), formula.max(x, -1), formula.min(x, 7))) == -1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("(p.x, p.y) if p.r < 1 else (0, 0)", "cannot branch.*select"),
        ("max(p.x, 0), p.y", "cannot branch"),
        ("math.sin(p.x), p.y", "flambeau.formula"),
        ("np.sin(p.x), p.y", "does not support ufuncs"),
        ("round(p.x), p.y", "flambeau.formula"),
        ("sum(p.x for _ in range(p.y)), p.y", "cannot count a loop"),
        ("p.x", "must return"),
        ("p.x, p.y, p.z, p.color", "must return"),
        ("*p,", "iterable"),
        ("p.x, None", "real numbers"),
        ("p.x, 'y'", "real numbers"),
    ],
)
def test_what_cannot_be_recorded_is_explained(body, message):
    with pytest.raises(TypeError, match=message):
        flambeau.variation(eval(f"lambda p: ({body})"))


def test_parameters_are_checked():
    with pytest.raises(TypeError, match="no parameter twits"):
        my_swirl(twits=1)
    with pytest.raises(TypeError, match="size of <lambda> needs a number"):
        flambeau.variation(lambda p, size: (p.x, p.y))
    with pytest.raises(TypeError, match="cannot have a parameter weight"):
        flambeau.variation(lambda p, weight=2: (weight * p.x, p.y))
    with pytest.raises(TypeError, match="cannot have a parameter stage"):
        flambeau.variation(lambda p, stage=2: (stage * p.x, p.y))
    assert (my_swirl().stage, my_swirl(stage="pre").stage) == ("regular", "pre")


def test_depth_and_colour_are_recorded():
    @flambeau.variation
    def deep(p):
        return p.x, p.y, formula.Number(2) * p.z

    @flambeau.variation
    def dyed(p):
        return formula.Output(p.x, p.y, color=select(np.True_, p.r, 0))

    assert deep().formula == "return x, y, 2 * z\n"
    assert dyed().formula == "return x, y, color = select(1, r, 0)\n"


def test_the_built_in_ones_are_listed():
    julian = next(each for each in flambeau.list_variations() if each.name == "julian")
    assert {each.name for each in julian.parameters} == {"power", "dist"}
