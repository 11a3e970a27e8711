"""The parts of a flame as plain values. They mirror flambeau/flame.hpp; each Literal is in its enumeration's order."""

import math
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, Literal, NamedTuple

Stage = Literal["pre", "regular", "post"]
Flavor = Literal["fractorium", "apophysis", "flam3"]
Wave = Literal["sine", "triangle", "hill", "saw"]
PaletteMode = Literal["step", "linear"]
PaletteSpan = Literal["entries", "gaps"]
FilterShape = Literal[
    "gaussian", "hermite", "box", "triangle", "bell", "bspline", "mitchell",
    "blackman", "catrom", "hanning", "hamming", "lanczos3", "lanczos2", "quadratic",
]  # fmt: skip
FilterStyle = Literal["plain", "flam3", "fractorium"]
CurveKind = Literal["spline", "bezier"]
OpacityRule = Literal["linear", "logarithmic", "probability"]
ShutterShape = Literal["box", "gaussian", "exponential"]
AffineBlend = Literal["linear", "log", "old", "older"]
ColorBlend = Literal["hsv", "sweep", "rgb", "hsv_circular"]
Precision = Literal["auto", "single", "double"]


@dataclass(slots=True)
class Record:
    """Has slots, so that a misspelt field is an error."""

    def __reduce__(self) -> tuple[Any, ...]:
        # A default record, and then its fields by name: one that a later release adds keeps its default.
        return type(self), (), (None, {each.name: getattr(self, each.name) for each in fields(self)})


class Color(NamedTuple):
    """Channels run from 0 to 1. Any sequence of three or four numbers is taken for one."""

    r: float = 0
    g: float = 0
    b: float = 0
    a: float = 1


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
    stage: Stage = "regular"
    flavor: Flavor = "fractorium"
    added: bool = False
    formula: str = ""


@dataclass(slots=True, kw_only=True)
class Extras(Record):
    """What a file said that does not affect the picture. It is written out again with the flame."""

    attributes: list[tuple[str, str]] = field(default_factory=list)
    elements: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Oscillation(Record):
    """A <motion>: amounts that a wave adds to an xform's own values during a loop."""

    wave: Wave = "sine"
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


@dataclass(slots=True, kw_only=True)
class Xform(Record):
    """An affine, a blend of variations and a post affine, chosen with a chance in proportion to `weight`."""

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


@dataclass(slots=True)
class Palette(Record):
    """The colours that coordinates from 0 to 1 pick."""

    colors: list[Color] = field(default_factory=list)
    _: KW_ONLY
    mode: PaletteMode = "linear"
    span: PaletteSpan = "gaps"


@dataclass(slots=True, kw_only=True)
class Layer(Record):
    """One function system. Most flames have one; several add up in the same picture."""

    xforms: list[Xform] = field(default_factory=list)
    finals: list[Xform] = field(default_factory=list)
    palette: Palette = field(default_factory=Palette)
    weight: float = 1
    density: float = 1
    name: str = ""
    extras: Extras = field(default_factory=Extras)


@dataclass(slots=True, kw_only=True)
class Camera(Record):
    """`scale` is in pixels per unit, `rotate` in degrees, and `pitch` and `yaw` in radians."""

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


@dataclass(slots=True, kw_only=True)
class Filter(Record):
    """Averages histogram cells into a pixel."""

    shape: FilterShape = "gaussian"
    radius: float = 0.5
    style: FilterStyle = "plain"


@dataclass(slots=True, kw_only=True)
class Estimator(Record):
    """Density estimation blurs a cell over radius / hits^curve pixels, and at least `minimum`."""

    radius: float = 0
    minimum: float = 0
    curve: float = 0.4


@dataclass(slots=True)
class CurvePoint(Record):
    """A point of a spline, or a weighted control point of a Bézier curve."""

    x: float = 0
    y: float = 0
    weight: float = 1


@dataclass(slots=True, kw_only=True)
class Curve(Record):
    """Maps 0..1 to 0..1. With no points it changes nothing."""

    kind: CurveKind = "spline"
    points: list[CurvePoint] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Tone(Record):
    """From density to colour. There are four `curves`: all channels, red, green and blue."""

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


@dataclass(slots=True, kw_only=True)
class Orbits(Record):
    """The chaos game is played in orbits of `length` plotted steps, each after `fuse` unplotted ones."""

    length: int = 10240
    fuse: int = 15
    start_range: float = 1
    escape_radius: float = 1e10


@dataclass(slots=True, kw_only=True)
class Shutter(Record):
    """Motion blur: a frame shows `samples` moments, spread over `width` frames."""

    samples: int = 1000
    width: float = 0.5
    shape: ShutterShape = "box"
    exponent: float = 0


@dataclass(slots=True, kw_only=True)
class Interpolation(Record):
    """How a flame changes into the next one of an animation."""

    smooth: bool = False
    affines: AffineBlend = "log"
    colors: ColorBlend = "hsv_circular"
    rgb_share: float = 0


@dataclass(slots=True, kw_only=True)
class Pace(Record):
    """How long a flame's loop is, and its change into the next flame of a sequence."""

    turns: float = 1
    turn_seconds: float = 4
    clockwise: bool = False
    blend_turns: int = 1
    blend_seconds: float = 4
    blend_clockwise: bool = False
    linear_blend: bool = False
    stagger: float = 0


@dataclass(slots=True, kw_only=True)
class Sway(Record):
    """A <flame_motion>: amounts that a wave adds to settings such as `rotate` during a loop."""

    wave: Wave = "sine"
    frequency: float = 1
    offset: float = 0
    amounts: dict[str, float] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Original(Record):
    """The text that a flame was read from, so that writing it changes only what was edited."""

    dialect: str = ""
    text: str = ""
    pack: str = ""
    before: str = ""
    after: str = ""


@dataclass(slots=True, kw_only=True)
class BreedOptions(Record):
    """Limits on breeding. An empty `method` or `variations`, and a `most_xforms` or `symmetry` of 0, set none."""

    method: str = ""
    variations: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    most_xforms: int = 0
    symmetry: int = 0
    tries: int = 30
    strength: float = 0.3


@dataclass(slots=True, kw_only=True)
class ParameterInfo(Record):
    """A parameter of a variation."""

    name: str = ""
    default_value: float = 0
    minimum: float = -math.inf
    maximum: float = math.inf
    integer: bool = False


@dataclass(slots=True, kw_only=True)
class VariationInfo(Record):
    """A variation that can be rendered."""

    name: str = ""
    description: str = ""
    parameters: list[ParameterInfo] = field(default_factory=list)
    family: str = ""


@dataclass(slots=True, kw_only=True)
class DeviceInfo(Record):
    """`id` is what `device=` takes. Where it is not available, `description` says why."""

    id: str = ""
    description: str = ""
    available: bool = True
