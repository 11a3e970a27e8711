"""The parts of a flame as plain values. Generated from flambeau/flame.hpp; do not edit."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ._base import Color, Record

AffineBlend = Literal["linear", "log", "old", "older"]
BackdropKind = Literal["single_color", "gradient_2x2", "gradient_2x2_c"]
BokehShape = Literal["bubble", "cannabiscurve", "cloverleaf", "flower", "heart", "nblur", "perlin_noise", "rect", "sineblur", "snowflake", "starblur", "taurus"]
CameraRule = Literal["flam3", "jwildfire"]
CellMetric = Literal["euclidian", "manhattan", "natural"]
CellResult = Literal["cell_value", "distance", "distance2", "distance_add", "distance_sub", "distance_mul", "distance_div"]
ColorBlend = Literal["hsv", "sweep", "rgb", "hsv_circular"]
ColorType = Literal["diffusion", "none", "target", "targetg", "distance", "cyclic"]
CurveKind = Literal["spline", "bezier"]
EnvelopeKind = Literal["spline", "bezier", "linear"]
FieldFractal = Literal["fbm", "billow", "rigid_multi"]
FieldInput = Literal["affine", "position"]
FieldType = Literal["none", "cellular_noise", "cubic_noise", "cubic_fractal_noise", "perlin_noise", "perlin_fractal_noise", "simplex_noise", "simplex_fractal_noise", "value_noise", "value_fractal_noise", "white_noise", "image_map"]
FilterShape = Literal["gaussian", "hermite", "box", "triangle", "bell", "bspline", "mitchell", "blackman", "catrom", "hanning", "hamming", "lanczos3", "lanczos2", "quadratic", "mitchell_smooth", "sinepow5", "sinepow10", "sinepow15", "mitchell_sinepow"]
FilterStyle = Literal["plain", "flam3", "fractorium", "jwildfire"]
Flavor = Literal["fractorium", "apophysis", "flam3", "jwildfire"]
MaterialMapping = Literal["blinn_newell", "spherical"]
MaterialResponse = Literal["cosa", "cosa_square", "cosa_halve", "cosa_halve_square"]
MirrorKind = Literal["none", "x_axis", "y_axis", "point"]
MixerMode = Literal["off", "brightness", "rgb", "full"]
OpacityRule = Literal["linear", "logarithmic", "probability"]
PaletteMode = Literal["step", "linear"]
PaletteSpan = Literal["entries", "gaps", "nearest"]
Projection = Literal["flat", "equirectangular", "fisheye"]
ShadowKind = Literal["off", "fast", "smooth"]
ShutterShape = Literal["box", "gaussian", "exponential"]
Stage = Literal["pre", "regular", "post"]
StereoGlass = Literal["red", "cyan"]
StereoMode = Literal["none", "anaglyph", "side_by_side", "interpolated_images"]
ToneRule = Literal["flam3", "jwildfire"]
TrackAction = Literal["set", "add", "multiply", "turn", "scale"]
TrackClock = Literal["frames", "seconds", "turns"]
TrackSource = Literal["keys", "sine", "triangle", "hill", "saw", "sound"]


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
class Envelope(Record):
    """A function of one number, given by keys.

    kind: How it runs between its keys.
    keys: Its keys, x y x y ..., with x rising.
    """

    _: KW_ONLY
    kind: EnvelopeKind = "spline"
    keys: list[float] = dataclasses.field(default_factory=list)


@dataclass(slots=True)
class Variation(Record):
    """The name has no `pre_` or `post_`, and parameters have their short names, such as `power`."""

    name: str = "linear"
    weight: float = 1
    parameters: dict[str, float] = dataclasses.field(default_factory=dict)
    _: KW_ONLY
    stage: Stage = "regular"
    flavor: Flavor = "fractorium"
    added: bool = False
    formula: str = ""
    resources: dict[str, bytes | str] = dataclasses.field(default_factory=dict)


@dataclass(slots=True)
class Extras(Record):
    """What a file said that does not affect the picture. It is written out again with the flame."""

    _: KW_ONLY
    attributes: list[tuple[str, str]] = dataclasses.field(default_factory=list)
    elements: list[str] = dataclasses.field(default_factory=list)


@dataclass(slots=True)
class Tint(Record):
    """Changes to the colours of an xform's points, which travel with them.

    gamma: Above 0 it brightens its points, and below it darkens them.
    gamma_hold: -1 replaces a point's gamma, and 1 leaves it alone.
    contrast: Added to its points' contrast.
    contrast_hold: -1 replaces a point's contrast, and 1 leaves it alone.
    saturation: Added to its points' saturation.
    saturation_hold: -1 replaces a point's saturation, and 1 leaves it alone.
    hue: Turns added to its points' hue.
    hue_hold: -1 replaces a point's hue, and 1 leaves it alone.
    """

    _: KW_ONLY
    gamma: float = 0
    gamma_hold: float = 0
    contrast: float = 0
    contrast_hold: float = 0
    saturation: float = 0
    saturation_hold: float = 0
    hue: float = 0
    hue_hold: float = 0


@dataclass(slots=True)
class Field(Record):
    """A weighting field: noise or an image that varies an xform from place to place.

    type: A weighting field, which varies the xform from place to place.
    input: Whether it is read after the affine or before it.
    weights: How much it changes every variation's weight.
    color: How much it changes the colour coordinate, in tenths.
    jitter: How far it moves the result, in tenths of a unit.
    amount1: How much it changes a first parameter.
    variation1: That parameter's variation.
    parameter1: Its name, or amount for the variation's weight.
    amount2: How much it changes a second parameter.
    variation2: That parameter's variation.
    parameter2: Its name, or amount for the variation's weight.
    amount3: How much it changes a third parameter.
    variation3: That parameter's variation.
    parameter3: Its name, or amount for the variation's weight.
    seed: Which noise it is.
    frequency: The noise's features in each unit.
    fractal: How a fractal noise's octaves add up.
    octaves: How many there are.
    gain: Multiplies each octave's height.
    lacunarity: Multiplies each octave's frequency.
    cell_result: What cellular noise gives of the two nearest cells.
    cell_metric: How it measures distance.
    image: The image of an image map.
    width: The image's width in units.
    height: Its height.
    x: The x of its middle.
    y: The y of its middle.
    """

    _: KW_ONLY
    type: FieldType = "none"
    input: FieldInput = "affine"
    weights: float = 0
    color: float = 0
    jitter: float = 0
    amount1: float = 0
    variation1: str = ""
    parameter1: str = ""
    amount2: float = 0
    variation2: str = ""
    parameter2: str = ""
    amount3: float = 0
    variation3: str = ""
    parameter3: str = ""
    seed: int = 1337
    frequency: float = 1
    fractal: FieldFractal = "fbm"
    octaves: int = 3
    gain: float = 0.5
    lacunarity: float = 2
    cell_result: CellResult = "distance2"
    cell_metric: CellMetric = "euclidian"
    image: str = ""
    width: float = 4
    height: float = 4
    x: float = 0
    y: float = 0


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
    color_type: How it colours the points that it gives.
    target_color: What the colour type target pulls towards.
    yz_affine: An affine of y and z, after the one of x and y.
    zx_affine: An affine of x and z, after that.
    yz_post: A post affine of y and z.
    zx_post: A post affine of x and z.
    material: The number of the material that it pulls a solid's points towards.
    material_hold: -1 replaces a point's material, and 1 leaves it alone.
    """

    _: KW_ONLY
    name: str = ""
    weight: float = 1
    affine: Affine = dataclasses.field(default_factory=Affine)
    post: Affine = dataclasses.field(default_factory=Affine)
    variations: list[Variation] = dataclasses.field(default_factory=list)
    color: float = 0
    color_speed: float = 0.5
    direct_color: float = 1
    opacity: float = 1
    xaos: list[float] = dataclasses.field(default_factory=list)
    animate: bool = True
    extras: Extras = dataclasses.field(default_factory=Extras)
    circles: bool = False
    dormant: list[Variation] = dataclasses.field(default_factory=list)
    rgb: Color = Color()
    rgb_share: float = 0
    color_type: ColorType = "diffusion"
    target_color: Color = Color()
    yz_affine: Affine = dataclasses.field(default_factory=Affine)
    zx_affine: Affine = dataclasses.field(default_factory=Affine)
    yz_post: Affine = dataclasses.field(default_factory=Affine)
    zx_post: Affine = dataclasses.field(default_factory=Affine)
    material: float = 0
    material_hold: float = 0
    tint: Tint = dataclasses.field(default_factory=Tint)
    field: Field = dataclasses.field(default_factory=Field)


@dataclass(slots=True)
class Palette(Record):
    """The colours that coordinates from 0 to 1 pick.

    mode: Whether colours between two entries are blended.
    span: What a colour coordinate is multiplied by: the number of entries, one less, or two less and then rounded.
    """

    colors: list[Color] = dataclasses.field(default_factory=list)
    _: KW_ONLY
    mode: PaletteMode = "linear"
    span: PaletteSpan = "gaps"


@dataclass(slots=True)
class GradientMap(Record):
    """An image in place of the palette.

    image: An image that points take their colour from, by their place.
    scale_x: The image's widths in each unit.
    scale_y: Its heights in each unit.
    shift_x: The widths by which it is moved.
    shift_y: The heights by which it is moved.
    color_shift: How far a point's colour coordinate moves its place.
    color_scale: How much that scales its place.
    """

    _: KW_ONLY
    image: str = ""
    scale_x: float = 1
    scale_y: float = 1
    shift_x: float = 0
    shift_y: float = 0
    color_shift: float = 0.8
    color_scale: float = 0.2


@dataclass(slots=True)
class Layer(Record):
    """One function system. Most flames have one; several add up in the same picture.

    weight: Multiplies the light of each sample.
    density: Multiplies the number of samples.
    name: What the layer is called.
    """

    _: KW_ONLY
    xforms: list[Xform] = dataclasses.field(default_factory=list)
    finals: list[Xform] = dataclasses.field(default_factory=list)
    palette: Palette = dataclasses.field(default_factory=Palette)
    weight: float = 1
    density: float = 1
    name: str = ""
    extras: Extras = dataclasses.field(default_factory=Extras)
    gradient_map: GradientMap = dataclasses.field(default_factory=GradientMap)
    backdrops: list[Xform] = dataclasses.field(default_factory=list)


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
    rule: In 3D, jwildfire turns before it centres, hides what is behind the camera, and has cam_zpos only as the depth behind which depth blur begins.
    roll: Tilts the plane to one side, in radians.
    shift_x: Moves the flame across, before perspective.
    shift_y: Moves it down.
    shift_z: Makes it smaller, and nearer.
    projection: What the camera sees: a flat view, all around it, or a dome.
    dome_angle: The degrees across a fisheye's circle.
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
    rule: CameraRule = "flam3"
    roll: float = 0
    shift_x: float = 0
    shift_y: float = 0
    shift_z: float = 0
    projection: Projection = "flat"
    dome_angle: float = 180


@dataclass(slots=True)
class Fog(Record):
    """Far points fade into a colour.

    density: How fast points fade with their depth; 0 is off.
    start: The depth behind which they fade.
    color: What they fade into.
    """

    _: KW_ONLY
    density: float = 0
    start: float = 0
    color: Color = Color()


@dataclass(slots=True)
class Focus(Record):
    """What depth blur leaves sharp, if that is not a plane.

    on_point: Depth blur grows with the distance from a point, not from a plane.
    x: That point's x, as the camera sees it.
    y: Its y.
    z: Its depth.
    area: The distance at which the blur has set in fully.
    exponent: The distance is this root of the sum of squares.
    """

    _: KW_ONLY
    on_point: bool = False
    x: float = 0
    y: float = 0
    z: float = 0
    area: float = 0.5
    exponent: float = 2


@dataclass(slots=True)
class Bokeh(Record):
    """The figure that depth blur makes of a point.

    shape: The figure that depth blur makes of a point.
    scale: Multiplies its size.
    angle: Turns it, in degrees.
    fade: The share of points that fall short of the figure, towards its middle.
    parameter1: The figure's first parameter.
    parameter2: The figure's second parameter.
    parameter3: The figure's third parameter.
    parameter4: The figure's fourth parameter.
    parameter5: The figure's fifth parameter.
    parameter6: The figure's sixth parameter.
    """

    _: KW_ONLY
    shape: BokehShape = "bubble"
    scale: float = 1
    angle: float = 0
    fade: float = 1
    parameter1: float = 0
    parameter2: float = 0
    parameter3: float = 0
    parameter4: float = 0
    parameter5: float = 0
    parameter6: float = 0


@dataclass(slots=True)
class Mirror(Record):
    """Copies of the flame, made after the final xforms.

    kind: Post symmetry: the flame is mirrored in x or y, or repeated around a point.
    order: The copies around a point; more than 64 only dim the picture.
    x: The x of the symmetry's centre.
    y: Its y.
    gap: How far apart the mirrored halves are moved.
    angle: How far each half is turned, in degrees.
    """

    _: KW_ONLY
    kind: MirrorKind = "none"
    order: int = 3
    x: float = 0
    y: float = 0
    gap: float = 1.25
    angle: float = 6


@dataclass(slots=True)
class Stereo(Record):
    """A view for each eye.

    mode: How the views of two eyes share the picture.
    angle: How far each eye turns inwards, in degrees.
    distance: How far each eye is from the middle.
    depth: The depth about which the eyes turn.
    left: An anaglyph's colour for the left eye.
    right: Its colour for the right eye.
    pairs: The rows of interpolated pairs, whose eyes grow further apart.
    swapped: Whether the eyes change sides.
    """

    _: KW_ONLY
    mode: StereoMode = "none"
    angle: float = 1.6
    distance: float = 0.032
    depth: float = 0.5
    left: StereoGlass = "red"
    right: StereoGlass = "cyan"
    pairs: int = 3
    swapped: bool = False


@dataclass(slots=True)
class Filter(Record):
    """Averages histogram cells into a pixel.

    shape: How samples are averaged into a pixel.
    radius: The filter's radius, in pixels.
    style: Whose version of the filter's shape is meant.
    sharpness: mitchell_sinepow sharpens where the logarithm of the slope is above this.
    low_density: It smooths most where the light is below this.
    indicator: It shows its choices: red sharpens, green smooths and blue smooths most.
    """

    _: KW_ONLY
    shape: FilterShape = "gaussian"
    radius: float = 0.5
    style: FilterStyle = "plain"
    sharpness: float = 4
    low_density: float = 0.025
    indicator: bool = False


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
    kind: CurveKind = "spline"
    points: list[CurvePoint] = dataclasses.field(default_factory=list)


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
    contrast: Higher values keep dense parts further from thin ones.
    white_level: Lower values let colours reach white sooner.
    low_density_brightness: Light that is added to cells with few hits.
    saturation: Less 1, it is added to each pixel's saturation.
    translucency: Higher values let more of the background through the flame.
    balance_red: Multiplies the flame's red.
    balance_green: Multiplies the flame's green.
    balance_blue: Multiplies the flame's blue.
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
    curves: list[Curve] = dataclasses.field(default_factory=lambda: [Curve(), Curve(), Curve(), Curve()])
    contrast: float = 1
    white_level: float = 200
    low_density_brightness: float = 0
    saturation: float = 1
    translucency: float = 1
    balance_red: float = 1
    balance_green: float = 1
    balance_blue: float = 1


@dataclass(slots=True)
class Mixer(Record):
    """Up to nine `curves`: what red takes of red, green and blue, then what green takes, and blue.

    mode: Which of the channel mixer's curves apply.
    """

    _: KW_ONLY
    mode: MixerMode = "off"
    curves: list[Envelope] = dataclasses.field(default_factory=list)


@dataclass(slots=True)
class Backdrop(Record):
    """What is behind the flame, in place of one colour.

    kind: The background is one colour, or a blend of four corners, or of those and a middle.
    top_left: The colour at the top left.
    top_right: The colour at the top right.
    bottom_left: The colour at the bottom left.
    bottom_right: The colour at the bottom right.
    middle: The colour at the middle.
    image: An image that is stretched over the picture instead.
    zoom: Magnifies what the layers' background xforms paint.
    """

    _: KW_ONLY
    kind: BackdropKind = "single_color"
    top_left: Color = Color()
    top_right: Color = Color()
    bottom_left: Color = Color()
    bottom_right: Color = Color()
    middle: Color = Color()
    image: str = ""
    zoom: float = 1


@dataclass(slots=True)
class PostBlur(Record):
    """Some samples are smeared over a square of cells.

    radius: Post blur: how many cells some samples are smeared over; 0 is off.
    fade: The share of samples that stay sharp.
    falloff: How often the smear's colour halves on the way to its edge.
    """

    _: KW_ONLY
    radius: int = 0
    fade: float = 0.95
    falloff: float = 2


@dataclass(slots=True)
class Antialias(Record):
    """Some samples land a little off their place.

    amount: The share of samples that land a little off their place.
    radius: About how many cells off they land.
    """

    _: KW_ONLY
    amount: float = 0
    radius: float = 0.5


@dataclass(slots=True)
class Lamp(Record):
    """A light on a solid, at an endless distance.

    altitude: How far the light is turned about the x axis, in degrees.
    azimuth: How far it is turned about the y axis.
    intensity: How bright it is.
    color: Its colour.
    casts_shadows: Whether it casts shadows, if the flame has any.
    darkness: How much of it they keep off, from 0 to 1.
    """

    _: KW_ONLY
    altitude: float = 55
    azimuth: float = -22
    intensity: float = 0.8
    color: Color = Color(r=1, g=1, b=1)
    casts_shadows: bool = True
    darkness: float = 0.8


@dataclass(slots=True)
class Material(Record):
    """How a solid's surface answers to light.

    ambient: How much of a point's own colour shows without any light.
    diffuse: How much of each light it scatters.
    specular: How bright its highlights are.
    shininess: Higher values make them smaller.
    specular_color: Their colour.
    response: How light falls off with its angle.
    image: An image that it reflects.
    reflection: How much of that image it shows. In a blend of materials, it takes the place of diffuse.
    mapping: How the image is wrapped around the flame.
    """

    _: KW_ONLY
    ambient: float = 0.5
    diffuse: float = 0.7
    specular: float = 0.6
    shininess: float = 24
    specular_color: Color = Color(r=1, g=1, b=1)
    response: MaterialResponse = "cosa"
    image: str = ""
    reflection: float = 0.5
    mapping: MaterialMapping = "blinn_newell"


@dataclass(slots=True)
class Occlusion(Record):
    """The hollows of a solid get less light.

    enabled: Whether the hollows of a solid get less light.
    intensity: How much less, from 0 to 4.
    radius: How far around a cell it looks, in 500ths of the picture's diagonal.
    blur: How far the result is blurred, in the same unit.
    steps: The looks in each direction.
    directions: The directions.
    falloff: How much less the farther looks count.
    diffuse: How much of it scattered light takes, beside the ambient.
    """

    _: KW_ONLY
    enabled: bool = True
    intensity: float = 0.6
    radius: float = 4
    blur: float = 1.5
    steps: int = 6
    directions: int = 7
    falloff: float = 0.5
    diffuse: float = 0.1


@dataclass(slots=True)
class Shadows(Record):
    """The shadows that lamps cast on a solid.

    kind: Whether a solid has shadows, and whether their edges are soft.
    softness: How soft.
    size: The cells along each side of a light's view of the flame.
    bias: How far behind the lit surface shadow begins.
    """

    _: KW_ONLY
    kind: ShadowKind = "off"
    softness: float = 1
    size: int = 2048
    bias: float = 0.01


@dataclass(slots=True)
class Glints(Record):
    """A solid's depth blur makes discs of a few bright pixels.

    shape: How a solid's depth blur spreads a pixel.
    chance: The share of pixels that glint in it, at a diagonal of 1000.
    brightness: How bright they are.
    threshold: The least brightness of a pixel that glints.
    size: Below about 0.7, it shrinks their discs.
    """

    _: KW_ONLY
    shape: FilterShape = "sinepow15"
    chance: float = 0.005
    brightness: float = 1
    threshold: float = 0.2
    size: float = 2


@dataclass(slots=True)
class DepthMap(Record):
    """A picture of a solid's depth in place of its colour.

    shown: The picture of a solid is its depth, from black to white.
    scale: At 1, 2000 cells of depth lie between black and white. Below 0, near is dark.
    shift: Moves that range, by half of it for each 1.
    floor: The grey of the background, and of all that is farther.
    """

    _: KW_ONLY
    shown: bool = False
    scale: float = 1
    shift: float = 0
    floor: float = 0


@dataclass(slots=True)
class Orbits(Record):
    """The chaos game is played in orbits, each from a new random point.

    length: An orbit's plotted steps.
    fuse: The unplotted steps before them.
    start_range: Half the side of the square in which orbits start.
    escape_radius: A point farther from the origin starts again, as does NaN.
    restart_wait: The steps that such a point is left to itself first, on average.
    hiding_lasts: A point that a variation hides stays hidden until one shows it again.
    """

    _: KW_ONLY
    length: int = 10240
    fuse: int = 15
    start_range: float = 1
    escape_radius: float = 10000000000
    restart_wait: float = 0
    hiding_lasts: bool = False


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
    shape: ShutterShape = "box"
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
    affines: AffineBlend = "log"
    colors: ColorBlend = "hsv_circular"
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
class Track(Record):
    """A curve that a setting follows: keys, a wave, or the sound. `Flame.add_curve` makes one.

    path: What it moves.
    action: What its value does to that.
    clock: What its times count.
    eases: From each key to the next: hold, linear, eased or bezier(x1,y1,x2,y2). The last goes for the rest.
    source: Where its value comes from.
    amount: Multiplies a wave or the sound.
    frequency: A wave's cycles in each unit of time.
    offset: The time by which it is ahead.
    band: What it hears: level, bass, mid, treble, beat, or hertz such as 200-800.
    attack: The seconds in which it follows a louder sound.
    release: The seconds in which it follows a quieter one.
    """

    _: KW_ONLY
    path: str = ""
    action: TrackAction = "set"
    envelope: Envelope = dataclasses.field(default_factory=Envelope)
    clock: TrackClock = "frames"
    eases: str = ""
    source: TrackSource = "keys"
    amount: float = 1
    frequency: float = 1
    offset: float = 0
    band: str = "level"
    attack: float = 0.01
    release: float = 0.15


@dataclass(slots=True)
class Trail(Record):
    """Motion blur within a still, along its tracks.

    steps: The further moments of its tracks that a still shows; 0 is off.
    interval: The frames between them.
    decay: How fast the earlier ones darken.
    """

    _: KW_ONLY
    steps: int = 0
    interval: float = 0.05
    decay: float = 0.03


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
    tone_rule: Whose arithmetic turns samples into light.
    solid: Draws the nearest points as a lit surface.
    frame: Where the flame is on its tracks.
    fps: The frames of its tracks in a second. Frame 1 is at 0 seconds.
    frame_count: How many of those frames an animation shows; 0 is up to the last key.
    """

    _: KW_ONLY
    name: str = ""
    time: float = 0
    width: int = 1024
    height: int = 768
    quality: float = 100
    supersample: int = 1
    layers: list[Layer] = dataclasses.field(default_factory=list)
    camera: Camera = dataclasses.field(default_factory=Camera)
    filter: Filter = dataclasses.field(default_factory=Filter)
    estimator: Estimator = dataclasses.field(default_factory=Estimator)
    tone: Tone = dataclasses.field(default_factory=Tone)
    opacity_rule: OpacityRule = "linear"
    orbits: Orbits = dataclasses.field(default_factory=Orbits)
    shutter: Shutter = dataclasses.field(default_factory=Shutter)
    interpolation: Interpolation = dataclasses.field(default_factory=Interpolation)
    extras: Extras = dataclasses.field(default_factory=Extras)
    pace: Pace = dataclasses.field(default_factory=Pace)
    original: Original = dataclasses.field(default_factory=Original, compare=False)
    tone_rule: ToneRule = "flam3"
    antialias: Antialias = dataclasses.field(default_factory=Antialias)
    post_blur: PostBlur = dataclasses.field(default_factory=PostBlur)
    mixer: Mixer = dataclasses.field(default_factory=Mixer)
    backdrop: Backdrop = dataclasses.field(default_factory=Backdrop)
    fog: Fog = dataclasses.field(default_factory=Fog)
    focus: Focus = dataclasses.field(default_factory=Focus)
    bokeh: Bokeh = dataclasses.field(default_factory=Bokeh)
    mirror: Mirror = dataclasses.field(default_factory=Mirror)
    stereo: Stereo = dataclasses.field(default_factory=Stereo)
    solid: bool = False
    lamps: list[Lamp] = dataclasses.field(default_factory=lambda: [Lamp(), Lamp(altitude=64, azimuth=55, intensity=0.6, casts_shadows=False, darkness=0.7)])
    materials: list[Material] = dataclasses.field(default_factory=lambda: [Material()])
    occlusion: Occlusion = dataclasses.field(default_factory=Occlusion)
    shadows: Shadows = dataclasses.field(default_factory=Shadows)
    glints: Glints = dataclasses.field(default_factory=Glints)
    depth_map: DepthMap = dataclasses.field(default_factory=DepthMap)
    frame: float = 1
    tracks: list[Track] = dataclasses.field(default_factory=list)
    trail: Trail = dataclasses.field(default_factory=Trail)
    images: dict[str, bytes | str] = dataclasses.field(default_factory=dict)
    fps: float = 30
    frame_count: int = 0
