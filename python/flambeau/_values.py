"""The parts of a flame as plain values. Generated from flambeau/flame.hpp; do not edit."""

from dataclasses import KW_ONLY, dataclass, field
from typing import get_args

from . import _base
from ._base import Color, Record


@dataclass(slots=True)
class Affine(Record):
    """x' = a x + c y + e, y' = b x + d y + f, in the order that files list them."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0


@dataclass(slots=True)
class Variation(Record):
    """The name has no `pre_` or `post_`, and parameters have their short names, such as `power`."""

    name: str = "linear"
    weight: float = 1
    parameters: dict[str, float] = field(default_factory=dict)
    _: KW_ONLY
    stage: _base.Stage = get_args(_base.Stage)[1]
    flavor: _base.Flavor = get_args(_base.Flavor)[0]
    added: bool = False
    formula: str = ""
    resources: dict[str, bytes | str] = field(default_factory=dict)


@dataclass(slots=True)
class Extras(Record):
    """What a file said that does not affect the picture. It is written out again with the flame."""

    _: KW_ONLY
    attributes: list[tuple[str, str]] = field(default_factory=list)
    elements: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Oscillation(Record):
    """A <motion>: amounts that a wave adds to an xform's own values during a loop.

    wave: The shape of the wave.
    frequency: Cycles in each turn of a loop.
    offset: Turns by which the wave is ahead.
    weight: The amount for the xform's weight.
    color: The amount for the xform's colour.
    color_speed: The amount for the xform's colour speed.
    direct_color: The amount for the xform's share of direct colour.
    opacity: The amount for the xform's opacity.
    affine: The amounts for the xform's affine.
    post: The amounts for the xform's post affine.
    """

    _: KW_ONLY
    wave: _base.Wave = get_args(_base.Wave)[0]
    frequency: float = 1
    offset: float = 0
    weight: float = 0
    color: float = 0
    color_speed: float = 0
    direct_color: float = 0
    opacity: float = 0
    affine: Affine = field(default_factory=lambda: Affine(a=0, d=0))
    post: Affine = field(default_factory=lambda: Affine(a=0, d=0))
    variations: list[Variation] = field(default_factory=list)
    extras: Extras = field(default_factory=Extras)


@dataclass(slots=True)
class Xform(Record):
    """An affine, a blend of variations and a post affine.

    name: What the xform is called.
    weight: How often it is chosen, and so how bright its copy is.
    affine: The affine before the variations.
    post: The affine after the variations.
    color: The place in the palette that it pulls points towards.
    color_speed: 0 leaves a point's colour alone, and 1 replaces it.
    direct_color: How much of a variation's own colour is taken.
    opacity: At 0 it still moves points, but draws none. For a final xform, the chance that it is applied.
    xaos: Multiplies the weight of each xform that may follow; missing entries are 1.
    animate: Whether it turns in a loop.
    circles: Whether it goes round the origin in a loop.
    rgb: A fixed colour for the points that it gives.
    rgb_share: How much of the fixed colour is taken: 0 is the palette's alone.
    """

    _: KW_ONLY
    name: str = ""
    weight: float = 1
    affine: Affine = field(default_factory=Affine)
    post: Affine = field(default_factory=Affine)
    variations: list[Variation] = field(default_factory=list)
    color: float = 0
    color_speed: float = 0.5
    direct_color: float = 1
    opacity: float = 1
    xaos: list[float] = field(default_factory=list)
    animate: bool = True
    motions: list[Oscillation] = field(default_factory=list)
    extras: Extras = field(default_factory=Extras)
    circles: bool = False
    dormant: list[Variation] = field(default_factory=list)
    rgb: Color = Color()
    rgb_share: float = 0


@dataclass(slots=True)
class Palette(Record):
    """The colours that coordinates from 0 to 1 pick.

    mode: Whether colours between two entries are blended.
    span: What a colour coordinate is multiplied by: the number of entries, or one less.
    """

    colors: list[Color] = field(default_factory=list)
    _: KW_ONLY
    mode: _base.PaletteMode = get_args(_base.PaletteMode)[1]
    span: _base.PaletteSpan = get_args(_base.PaletteSpan)[1]


@dataclass(slots=True)
class Layer(Record):
    """One function system. Most flames have one; several add up in the same picture.

    weight: Multiplies the light of each sample.
    density: Multiplies the number of samples.
    name: What the layer is called.
    """

    _: KW_ONLY
    xforms: list[Xform] = field(default_factory=list)
    finals: list[Xform] = field(default_factory=list)
    palette: Palette = field(default_factory=Palette)
    weight: float = 1
    density: float = 1
    name: str = ""
    extras: Extras = field(default_factory=Extras)


@dataclass(slots=True)
class Camera(Record):
    """What part of the flame the picture shows.

    center_x: The x at the middle of the picture.
    center_y: The y at the middle of the picture.
    scale: Pixels for each unit.
    zoom: Multiplies the scale by 2^zoom and the number of samples by 4^zoom.
    rotate: Turns the picture, in degrees.
    pitch: Tilts the plane away, in radians.
    yaw: Spins the plane, in radians.
    z: The height of the point that the camera looks at.
    perspective: Makes near parts larger.
    depth_blur: Blurs what is nearer or further than the point looked at.
    blur_curve: Above 0, depth blur grows with distance from the origin.
    """

    _: KW_ONLY
    center_x: float = 0
    center_y: float = 0
    scale: float = 100
    zoom: float = 0
    rotate: float = 0
    pitch: float = 0
    yaw: float = 0
    z: float = 0
    perspective: float = 0
    depth_blur: float = 0
    blur_curve: float = 0


@dataclass(slots=True)
class Filter(Record):
    """Averages histogram cells into a pixel.

    shape: How samples are averaged into a pixel.
    radius: The filter's radius, in pixels.
    style: Whose version of the filter's shape is meant.
    """

    _: KW_ONLY
    shape: _base.FilterShape = get_args(_base.FilterShape)[0]
    radius: float = 0.5
    style: _base.FilterStyle = get_args(_base.FilterStyle)[0]


@dataclass(slots=True)
class Estimator(Record):
    """Density estimation blurs a cell over radius / hits^curve pixels, and at least `minimum`.

    radius: Density estimation: how many pixels the faintest parts are blurred over; 0 is off.
    minimum: How many pixels the densest parts are blurred over.
    curve: How fast that blur narrows as the density rises.
    """

    _: KW_ONLY
    radius: float = 0
    minimum: float = 0
    curve: float = 0.4


@dataclass(slots=True)
class CurvePoint(Record):
    """A point of a spline, or a weighted control point of a Bézier curve."""

    x: float = 0
    y: float = 0
    weight: float = 1


@dataclass(slots=True)
class Curve(Record):
    """Maps 0..1 to 0..1. With no points it changes nothing."""

    _: KW_ONLY
    kind: _base.CurveKind = get_args(_base.CurveKind)[0]
    points: list[CurvePoint] = field(default_factory=list)


@dataclass(slots=True)
class Tone(Record):
    """From density to colour. There are four `curves`: all channels, red, green and blue.

    brightness: Multiplies the light.
    gamma: Higher values bring out the faint parts.
    gamma_threshold: Keeps gamma from brightening the faintest specks.
    vibrancy: 1 keeps colours saturated, and 0 makes them pastel.
    highlight_power: From 0 up, the brightest colours keep their hue and turn white; -1 lets them clip.
    density_scale: Replaces the factor inside log(1 + factor x hits); 0 derives it from the quality.
    exposure: Multiplies the brightness; flam3 uses 268/256.
    output_gain: Multiplies colours before they clip; flam3 uses 256/255.
    early_clip: Tone-maps before the filter, which smooths bright edges.
    background: The colour where no sample falls.
    """

    _: KW_ONLY
    brightness: float = 4
    gamma: float = 4
    gamma_threshold: float = 0.01
    vibrancy: float = 1
    highlight_power: float = -1
    density_scale: float = 0
    exposure: float = 1
    output_gain: float = 1
    early_clip: bool = False
    background: Color = Color()
    curves: list[Curve] = field(default_factory=lambda: [Curve() for _ in range(4)])


@dataclass(slots=True)
class Orbits(Record):
    """The chaos game is played in orbits, each from a new random point.

    length: An orbit's plotted steps.
    fuse: The unplotted steps before them.
    start_range: Half the side of the square in which orbits start.
    escape_radius: A point farther from the origin starts again, as does NaN.
    """

    _: KW_ONLY
    length: int = 10240
    fuse: int = 15
    start_range: float = 1
    escape_radius: float = 10000000000


@dataclass(slots=True)
class Shutter(Record):
    """Motion blur.

    samples: The moments that a frame shows; 1 turns motion blur off.
    width: The frames over which those moments are spread.
    shape: How the moments are weighted.
    exponent: With exp, the weights rise as this power of time, or fall if it is negative.
    """

    _: KW_ONLY
    samples: int = 1000
    width: float = 0.5
    shape: _base.ShutterShape = get_args(_base.ShutterShape)[0]
    exponent: float = 0


@dataclass(slots=True)
class Interpolation(Record):
    """How a flame changes into the next one of an animation.

    smooth: Straight lines or a spline through the keyframes.
    affines: How affines are blended.
    colors: How palettes are blended.
    rgb_share: How much of rgb is mixed into hsv_circular.
    """

    _: KW_ONLY
    smooth: bool = False
    affines: _base.AffineBlend = get_args(_base.AffineBlend)[1]
    colors: _base.ColorBlend = get_args(_base.ColorBlend)[3]
    rgb_share: float = 0


@dataclass(slots=True)
class Pace(Record):
    """How long a flame's loop is, and its change into the next flame of a sequence.

    turns: How often the xforms turn in a loop.
    turn_seconds: The seconds that one turn takes.
    clockwise: Whether the xforms turn clockwise in a loop.
    blend_turns: How often they turn during the change into the next flame.
    blend_seconds: The seconds that this change takes.
    blend_clockwise: Whether they turn clockwise during it.
    linear_blend: The change runs at an even pace, without easing.
    stagger: How far the xforms take turns at changing.
    """

    _: KW_ONLY
    turns: float = 1
    turn_seconds: float = 4
    clockwise: bool = False
    blend_turns: int = 1
    blend_seconds: float = 4
    blend_clockwise: bool = False
    linear_blend: bool = False
    stagger: float = 0


@dataclass(slots=True)
class Sway(Record):
    """A <flame_motion>: amounts that a wave adds to settings such as `rotate` during a loop.

    wave: The shape of the wave.
    frequency: Cycles in each turn of a loop.
    offset: Turns by which the wave is ahead.
    """

    _: KW_ONLY
    wave: _base.Wave = get_args(_base.Wave)[0]
    frequency: float = 1
    offset: float = 0
    amounts: dict[str, float] = field(default_factory=dict)


@dataclass(slots=True)
class Original(Record):
    """The text that a flame was read from, so that writing it changes only what was edited."""

    _: KW_ONLY
    dialect: str = ""
    text: str = ""
    pack: str = ""
    before: str = ""
    after: str = ""


@dataclass(slots=True)
class FlameFields(Record):
    """The fields of a flame.

    name: What the flame is called.
    time: Its place among keyframes.
    width: The picture's width in pixels.
    height: The picture's height in pixels.
    quality: Samples for each pixel. More means less grain.
    supersample: Cells along a pixel's side. More gives smoother edges, and takes more memory.
    opacity_rule: How an xform's opacity dims its samples.
    """

    _: KW_ONLY
    name: str = ""
    time: float = 0
    width: int = 1024
    height: int = 768
    quality: float = 100
    supersample: int = 1
    layers: list[Layer] = field(default_factory=list)
    camera: Camera = field(default_factory=Camera)
    filter: Filter = field(default_factory=Filter)
    estimator: Estimator = field(default_factory=Estimator)
    tone: Tone = field(default_factory=Tone)
    opacity_rule: _base.OpacityRule = get_args(_base.OpacityRule)[0]
    orbits: Orbits = field(default_factory=Orbits)
    shutter: Shutter = field(default_factory=Shutter)
    interpolation: Interpolation = field(default_factory=Interpolation)
    extras: Extras = field(default_factory=Extras)
    pace: Pace = field(default_factory=Pace)
    sways: list[Sway] = field(default_factory=list)
    original: Original = field(default_factory=Original, compare=False)
