#pragma once

// A flame as plain values. Wherever programs disagree the choice is a field, so a Flame means one picture no matter
// who wrote the file. Defaults are those of a new flame; readers fill in their own program's.
//
// Each FLAMBEAU_SETTING, FLAMBEAU_GROUP and FLAMBEAU_MEMBER is an ordinary member: its type, its name and its default.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "flambeau/field.hpp"

namespace flambeau {

/// Those that several settings share, or that other code needs too.
namespace limits {
inline constexpr int side = 131072;
inline constexpr double angle = 1e6, zoom = 30, opacity = 1e7, turns = 1e4, seconds = 1e6;
inline constexpr double brightness = 1e12;  ///< With `gain`, it keeps light well within a float.
inline constexpr double gain = 1e6;         ///< Any other factor on light.
inline constexpr std::int64_t orbit_length = std::int64_t{1} << 20;
}  // namespace limits

using Bytes = std::vector<std::uint8_t>;
using NamedNumbers = std::map<std::string, double>;
using NamedBytes = std::map<std::string, Bytes>;
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// x' = a x + c y + e, y' = b x + d y + f, in the order that files list them.
struct Affine {
  FLAMBEAU_BEGIN(Affine);
  FLAMBEAU_MEMBER(double, a, 1);
  FLAMBEAU_MEMBER(double, b, 0);
  FLAMBEAU_MEMBER(double, c, 0);
  FLAMBEAU_MEMBER(double, d, 1);
  FLAMBEAU_MEMBER(double, e, 0);
  FLAMBEAU_MEMBER(double, f, 0);
  FLAMBEAU_END(Affine);
};

/// Channels run from 0 to 1.
struct Color {
  FLAMBEAU_BEGIN(Color);
  FLAMBEAU_MEMBER(double, r, 0);
  FLAMBEAU_MEMBER(double, g, 0);
  FLAMBEAU_MEMBER(double, b, 0);
  FLAMBEAU_MEMBER(double, a, 1);
  FLAMBEAU_END(Color);
};

/// Pre variations run in turn, the regular ones are summed, and post variations run in turn on that sum.
enum class Stage : std::uint8_t { pre, regular, post };

/// Which formula is meant, for the few names that programs use differently.
enum class Flavor : std::uint8_t { fractorium, apophysis, flam3 };

struct Variation {
  FLAMBEAU_BEGIN(Variation);
  /// Without `pre_` or `post_`.
  FLAMBEAU_MEMBER(std::string, name, "linear");
  FLAMBEAU_MEMBER(double, weight, 1);
  /// By short name (`power`). One left out takes its default, and one that the variation does not have is an error.
  FLAMBEAU_MEMBER(NamedNumbers, parameters, {});
  FLAMBEAU_MEMBER(Stage, stage, Stage::regular);
  FLAMBEAU_MEMBER(Flavor, flavor, Flavor::fractorium);
  /// As a pre or post variation, its result is added to the point even if it would replace it.
  FLAMBEAU_MEMBER(bool, added, false);
  /// The text of a variation of your own (see formula.hpp), which hides any built-in of that name. Otherwise empty.
  FLAMBEAU_MEMBER(std::string, formula, {});
  /// Parameters that are text, in UTF-8, or the bytes of a file.
  FLAMBEAU_MEMBER(NamedBytes, resources, {});
  FLAMBEAU_END(Variation);
};

/// What a file said that does not affect the picture here. It is written out again with the flame.
struct Extras {
  FLAMBEAU_BEGIN(Extras);
  FLAMBEAU_MEMBER(NamedTexts, attributes, {});
  /// Child elements, as XML.
  FLAMBEAU_MEMBER(std::vector<std::string>, elements, {});
  FLAMBEAU_END(Extras);
};

/// A <motion>. As a loop's time goes from 0 to 1, each amount here is multiplied by wave(frequency × (time + offset))
/// and added to the xform's own value.
struct Oscillation {
  /// Each starts from 0 and has a period of 1. A hill goes up to 1, and the others from -1 to 1.
  enum class Wave : std::uint8_t { sine, triangle, hill, saw };

  FLAMBEAU_BEGIN(Oscillation);
  FLAMBEAU_SETTING(Wave, wave, Wave::sine, "The shape of the wave.", .path = "wave", .attribute = "motion_function",
                   .words = "sin triangle hill saw");
  FLAMBEAU_SETTING(double, frequency, 1, "Cycles in each turn of a loop.", .path = "frequency",
                   .attribute = "motion_frequency");
  FLAMBEAU_SETTING(double, offset, 0, "Turns by which the wave is ahead.", .path = "offset",
                   .attribute = "motion_offset");
  FLAMBEAU_SETTING(double, weight, 0, "The amount for the xform's weight.", .attribute = "weight");
  FLAMBEAU_SETTING(double, color, 0, "The amount for the xform's colour.", .attribute = "color");
  FLAMBEAU_SETTING(double, color_speed, 0, "The amount for the xform's colour speed.", .attribute = "color_speed");
  FLAMBEAU_SETTING(double, direct_color, 0, "The amount for the xform's share of direct colour.",
                   .path = "direct_color", .attribute = "var_color");
  FLAMBEAU_SETTING(double, opacity, 0, "The amount for the xform's opacity.", .attribute = "opacity");
  FLAMBEAU_SETTING(Affine, affine, (Affine{.a = 0, .d = 0}), "The amounts for the xform's affine.", .path = "affine",
                   .attribute = "coefs");
  FLAMBEAU_SETTING(Affine, post, (Affine{.a = 0, .d = 0}), "The amounts for the xform's post affine.",
                   .attribute = "post");
  /// Amounts for the weights and parameters of those with this name and stage.
  FLAMBEAU_MEMBER(std::vector<Variation>, variations, {});
  FLAMBEAU_MEMBER(Extras, extras, {});
  FLAMBEAU_END(Oscillation);
};

struct Xform {
  FLAMBEAU_BEGIN(Xform);
  FLAMBEAU_SETTING(std::string, name, {}, "What the xform is called.", .attribute = "name",
                   .affects = Affects::nothing);
  FLAMBEAU_SETTING(double, weight, 1, "How often it is chosen, and so how bright its copy is.", .attribute = "weight",
                   .limits = from(0), .control = {"Chance", "Weight", 0.01, 50, Control::Scale::logarithmic});
  FLAMBEAU_SETTING(Affine, affine, {}, "The affine before the variations.", .path = "affine", .attribute = "coefs",
                   .blend = Blend::step);
  FLAMBEAU_SETTING(Affine, post, {}, "The affine after the variations.", .attribute = "post", .blend = Blend::step);
  FLAMBEAU_MEMBER(std::vector<Variation>, variations, {});
  FLAMBEAU_SETTING(double, color, 0, "The place in the palette that it pulls points towards.", .attribute = "color",
                   .blend = Blend::share, .control = {"Look", "Colour"});
  FLAMBEAU_SETTING(double, color_speed, 0.5, "0 leaves a point's colour alone, and 1 replaces it.",
                   .attribute = "color_speed", .control = {"Look", "Colour pull"});
  FLAMBEAU_SETTING(double, direct_color, 1, "How much of a variation's own colour is taken.", .path = "direct_color",
                   .attribute = "var_color", .blend = Blend::share);
  FLAMBEAU_SETTING(double, opacity, 1,
                   "At 0 it still moves points, but draws none. For a final xform, the chance that it is applied.",
                   .attribute = "opacity", .limits = from(0, limits::opacity), .control = {"Look", "Opacity"});
  FLAMBEAU_SETTING(std::vector<double>, xaos, {},
                   "Multiplies the weight of each xform that may follow; missing entries are 1.", .path = "xaos",
                   .attribute = "chaos", .limits = from(0), .blend = Blend::step);
  FLAMBEAU_SETTING(bool, animate, true, "Whether it turns in a loop.", .attribute = "animate",
                   .affects = Affects::animation, .control = {"Look", "Turns in loops"});
  FLAMBEAU_MEMBER(std::vector<Oscillation>, motions, {});
  FLAMBEAU_MEMBER(Extras, extras, {});
  FLAMBEAU_SETTING(bool, circles, false, "Whether it goes round the origin in a loop.", .path = "circles",
                   .attribute = "animate_origin", .affects = Affects::animation,
                   .control = {"Look", "Circles in loops"});
  /// Variations that a file lists without weight. They never run, and keep their parameters for later.
  FLAMBEAU_MEMBER(std::vector<Variation>, dormant, {});
  FLAMBEAU_SETTING(Color, rgb, {}, "A fixed colour for the points that it gives.", .limits = from(0, 1),
                   .blend = Blend::share, .control = {"Look", "Fixed colour"});
  FLAMBEAU_SETTING(double, rgb_share, 0, "How much of the fixed colour is taken: 0 is the palette's alone.",
                   .limits = from(0, 1), .blend = Blend::share, .control = {"Look", "Fixed share"});
  FLAMBEAU_END(Xform);
};

struct Palette {
  enum class Mode : std::uint8_t { step, linear };
  enum class Span : std::uint8_t { entries, gaps };

  FLAMBEAU_BEGIN(Palette);
  FLAMBEAU_MEMBER(std::vector<Color>, colors, {});
  FLAMBEAU_SETTING(Mode, mode, Mode::linear, "Whether colours between two entries are blended.",
                   .attribute = "palette_mode", .words = "step linear");
  FLAMBEAU_SETTING(Span, span, Span::gaps,
                   "What a colour coordinate is multiplied by: the number of entries, or one less.",
                   .attribute = "flambeau_palette_span", .words = "entries gaps");
  FLAMBEAU_END(Palette);
};

/// One function system. Most flames have one; several add up in the same picture.
struct Layer {
  FLAMBEAU_BEGIN(Layer);
  FLAMBEAU_MEMBER(std::vector<Xform>, xforms, {});
  /// Applied in turn to what is plotted, never fed back.
  FLAMBEAU_MEMBER(std::vector<Xform>, finals, {});
  FLAMBEAU_MEMBER(Palette, palette, {});
  FLAMBEAU_SETTING(double, weight, 1, "Multiplies the light of each sample.", .attribute = "weight",
                   .limits = from(0, limits::gain));
  FLAMBEAU_SETTING(double, density, 1, "Multiplies the number of samples.", .attribute = "density", .limits = from(0));
  FLAMBEAU_SETTING(std::string, name, {}, "What the layer is called.", .attribute = "name layer_name",
                   .affects = Affects::nothing);
  FLAMBEAU_MEMBER(Extras, extras, {});
  FLAMBEAU_END(Layer);
};

struct Camera {
  FLAMBEAU_BEGIN(Camera);
  FLAMBEAU_SETTING(double, center_x, 0, "The x at the middle of the picture.", .attribute = no_attribute);
  FLAMBEAU_SETTING(double, center_y, 0, "The y at the middle of the picture.", .attribute = no_attribute);
  FLAMBEAU_SETTING(double, scale, 100, "Pixels for each unit.", .attribute = "scale", .limits = above(0),
                   .blend = Blend::positive);
  FLAMBEAU_SETTING(double, zoom, 0, "Multiplies the scale by 2^zoom and the number of samples by 4^zoom.",
                   .attribute = "zoom", .limits = either_way(limits::zoom));
  FLAMBEAU_SETTING(double, rotate, 0, "Turns the picture, in degrees.", .attribute = "rotate",
                   .limits = either_way(limits::angle), .control = {"View", "Turn", -180, 180});
  FLAMBEAU_SETTING(double, pitch, 0, "Tilts the plane away, in radians.", .attribute = "cam_pitch",
                   .limits = either_way(limits::angle), .control = {"3D", "Pitch", -90, 90, Control::Scale::degrees});
  FLAMBEAU_SETTING(double, yaw, 0, "Spins the plane, in radians.", .attribute = "cam_yaw",
                   .limits = either_way(limits::angle), .control = {"3D", "Yaw", -180, 180, Control::Scale::degrees});
  FLAMBEAU_SETTING(double, z, 0, "The height of the point that the camera looks at.", .attribute = "cam_zpos",
                   .control = {"3D", "Height", -2, 2});
  FLAMBEAU_SETTING(double, perspective, 0, "Makes near parts larger.", .attribute = "cam_perspective cam_persp",
                   .control = {"3D", "Perspective"});
  FLAMBEAU_SETTING(double, depth_blur, 0, "Blurs what is nearer or further than the point looked at.",
                   .attribute = "cam_dof", .control = {"3D", "Depth blur"});
  FLAMBEAU_SETTING(double, blur_curve, 0, "Above 0, depth blur grows with distance from the origin.",
                   .attribute = "blur_curve");
  FLAMBEAU_END(Camera);
};

enum class FilterShape : std::uint8_t {
  gaussian,
  hermite,
  box,
  triangle,
  bell,
  bspline,
  mitchell,
  blackman,
  catrom,
  hanning,
  hamming,
  lanczos3,
  lanczos2,
  quadratic
};

/// Averages histogram cells into a pixel.
struct Filter {
  /// Where a program departs from the textbook.
  enum class Style : std::uint8_t {
    plain,
    flam3,       ///< The Blackman, Hanning and Hamming windows multiply a sinc, and Lanczos's is applied twice.
    fractorium,  ///< Catmull-Rom has only one side, and a filter narrower than a pixel sits in its corner.
  };

  FLAMBEAU_BEGIN(Filter);
  FLAMBEAU_SETTING(FilterShape, shape, FilterShape::gaussian, "How samples are averaged into a pixel.",
                   .attribute = "filter_shape",
                   .words =
                       "gaussian hermite box triangle bell bspline mitchell blackman catrom hanning hamming lanczos3 "
                       "lanczos2 quadratic",
                   .control = {"Grain", "Filter"});
  FLAMBEAU_SETTING(double, radius, 0.5, "The filter's radius, in pixels.", .attribute = "filter", .limits = from(0, 50),
                   .control = {"Grain", "Softness", 0, 2});
  FLAMBEAU_SETTING(Style, style, Style::plain, "Whose version of the filter's shape is meant.",
                   .attribute = "flambeau_filter_style", .words = "plain flam3 fractorium");
  FLAMBEAU_END(Filter);
};

/// Density estimation blurs a cell over radius / hits^curve pixels, and at least `minimum`.
struct Estimator {
  FLAMBEAU_BEGIN(Estimator);
  FLAMBEAU_SETTING(double, radius, 0,
                   "Density estimation: how many pixels the faintest parts are blurred over; 0 is off.",
                   .attribute = "estimator_radius", .limits = from(0, 100), .control = {"Grain", "Denoise", 0, 15});
  FLAMBEAU_SETTING(double, minimum, 0, "How many pixels the densest parts are blurred over.",
                   .attribute = "estimator_minimum", .limits = from(0, 100), .control = {"Grain", "Least blur", 0, 2});
  FLAMBEAU_SETTING(double, curve, 0.4, "How fast that blur narrows as the density rises.",
                   .attribute = "estimator_curve", .blend = Blend::positive, .control = {"Grain", "Falloff", 0.1, 1});
  FLAMBEAU_END(Estimator);
};

/// Maps 0..1 to 0..1. With no points it changes nothing.
struct Curve {
  /// A spline passes through its points; a rational cubic Bézier has four weighted control points.
  enum class Kind : std::uint8_t { spline, bezier };
  struct Point {
    FLAMBEAU_BEGIN(Point);
    FLAMBEAU_MEMBER(double, x, 0);
    FLAMBEAU_MEMBER(double, y, 0);
    FLAMBEAU_MEMBER(double, weight, 1);
    FLAMBEAU_END(Point);
  };

  FLAMBEAU_BEGIN(Curve);
  FLAMBEAU_MEMBER(Kind, kind, Kind::spline);
  FLAMBEAU_MEMBER(std::vector<Point>, points, {});
  FLAMBEAU_END(Curve);
};

using Curves = std::array<Curve, 4>;

struct Tone {
  FLAMBEAU_BEGIN(Tone);
  FLAMBEAU_SETTING(double, brightness, 4, "Multiplies the light.", .attribute = "brightness",
                   .limits = from(0, limits::brightness),
                   .control = {"Light", "Brightness", 0.2, 200, Control::Scale::logarithmic});
  FLAMBEAU_SETTING(double, gamma, 4, "Higher values bring out the faint parts.", .attribute = "gamma",
                   .limits = above(0), .blend = Blend::positive, .control = {"Light", "Gamma", 1, 8});
  FLAMBEAU_SETTING(double, gamma_threshold, 0.01, "Keeps gamma from brightening the faintest specks.",
                   .attribute = "gamma_threshold", .limits = from(0), .control = {"Light", "Threshold", 0, 0.3});
  FLAMBEAU_SETTING(double, vibrancy, 1, "1 keeps colours saturated, and 0 makes them pastel.", .attribute = "vibrancy",
                   .limits = either_way(limits::gain), .control = {"Light", "Vibrancy"});
  FLAMBEAU_SETTING(double, highlight_power, -1,
                   "From 0 up, the brightest colours keep their hue and turn white; -1 lets them clip.",
                   .attribute = "highlight_power", .control = {"Light", "Highlights", -1, 3});
  FLAMBEAU_SETTING(double, density_scale, 0,
                   "Replaces the factor inside log(1 + factor x hits); 0 derives it from the quality.",
                   .attribute = "logscale_k2", .limits = from(0, limits::gain), .blend = Blend::positive);
  FLAMBEAU_SETTING(double, exposure, 1, "Multiplies the brightness; flam3 uses 268/256.",
                   .limits = above(0, limits::gain), .blend = Blend::positive);
  FLAMBEAU_SETTING(double, output_gain, 1, "Multiplies colours before they clip; flam3 uses 256/255.",
                   .limits = above(0, limits::gain), .blend = Blend::positive);
  FLAMBEAU_SETTING(bool, early_clip, false, "Tone-maps before the filter, which smooths bright edges.",
                   .control = {"Grain", "Early clip"});
  FLAMBEAU_SETTING(Color, background, {}, "The colour where no sample falls.", .attribute = "background",
                   .blend = Blend::share, .control = {"Light", "Background"});
  /// All channels, then red, green and blue.
  FLAMBEAU_MEMBER(Curves, curves, {});
  FLAMBEAU_END(Tone);
};

/// How an xform's opacity dims its samples.
enum class OpacityRule : std::uint8_t {
  linear,       ///< Each counts for `opacity`.
  logarithmic,  ///< Each counts for opacity^log2(10), so 0.5 is a tenth.
  probability,  ///< Each counts in full, with that chance.
};

/// The chaos game is played in orbits, each from a new random point.
struct Orbits {
  FLAMBEAU_BEGIN(Orbits);
  FLAMBEAU_SETTING(std::int64_t, length, 10240, "An orbit's plotted steps.", .attribute = "sub_batch_size",
                   .limits = from(1, limits::orbit_length));
  FLAMBEAU_SETTING(int, fuse, 15, "The unplotted steps before them.", .attribute = "fuse", .limits = from(0, 100000));
  FLAMBEAU_SETTING(double, start_range, 1, "Half the side of the square in which orbits start.",
                   .attribute = "rand_range", .limits = from(0));
  // Its square fits a float.
  FLAMBEAU_SETTING(double, escape_radius, 1e10, "A point farther from the origin starts again, as does NaN.",
                   .limits = {.least = 0, .most = 1e19, .excludes_least = true, .allows_none = true},
                   .blend = Blend::step);
  FLAMBEAU_END(Orbits);
};

/// Motion blur: a frame of an animation shows `samples` moments, spread evenly over `width` frames.
struct Shutter {
  enum class Shape : std::uint8_t { box, gaussian, exponential };

  FLAMBEAU_BEGIN(Shutter);
  FLAMBEAU_SETTING(int, samples, 1000, "The moments that a frame shows; 1 turns motion blur off.",
                   .attribute = "temporal_samples", .limits = from(1, 1e6));
  FLAMBEAU_SETTING(double, width, 0.5, "The frames over which those moments are spread.",
                   .attribute = "temporal_filter_width", .limits = from(0, 1e6),
                   .control = {"Loop", "Motion blur", 0, 2});
  FLAMBEAU_SETTING(Shape, shape, Shape::box, "How the moments are weighted.", .attribute = "temporal_filter_type",
                   .words = "box gaussian exp");
  FLAMBEAU_SETTING(double, exponent, 0, "With exp, the weights rise as this power of time, or fall if it is negative.",
                   .attribute = "temporal_filter_exp", .limits = either_way(1e6));
  FLAMBEAU_END(Shutter);
};

/// How a flame changes into the next one of an animation.
struct Interpolation {
  /// `log` blends the angles and lengths of an affine's axes, and the others its coefficients. `old` and `older` are
  /// early flam3's, which pad with a plain linear xform.
  enum class Affines : std::uint8_t { linear, log, old, older };
  /// `hsv_circular` takes the short way round the hues; `sweep` replaces one entry after another.
  enum class Colors : std::uint8_t { hsv, sweep, rgb, hsv_circular };

  FLAMBEAU_BEGIN(Interpolation);
  FLAMBEAU_SETTING(bool, smooth, false, "Straight lines or a spline through the keyframes.",
                   .attribute = "interpolation", .words = "linear smooth");
  FLAMBEAU_SETTING(Affines, affines, Affines::log, "How affines are blended.",
                   .attribute = "interpolation_type interpolation_space", .words = "linear log old older");
  FLAMBEAU_SETTING(Colors, colors, Colors::hsv_circular, "How palettes are blended.",
                   .attribute = "palette_interpolation", .words = "hsv sweep rgb hsv_circular");
  FLAMBEAU_SETTING(double, rgb_share, 0, "How much of rgb is mixed into hsv_circular.",
                   .attribute = "hsv_rgb_palette_blend", .limits = from(0, 1), .blend = Blend::step);
  FLAMBEAU_END(Interpolation);
};

/// How long a flame's loop is, and its change into the next flame of a sequence.
struct Pace {
  FLAMBEAU_BEGIN(Pace);
  FLAMBEAU_SETTING(double, turns, 1, "How often the xforms turn in a loop.", .attribute = "rotations",
                   .limits = from(0, limits::turns), .blend = Blend::step, .control = {"Loop", "Turns", 1, 8});
  FLAMBEAU_SETTING(double, turn_seconds, 4, "The seconds that one turn takes.", .attribute = "seconds_per_rotation",
                   .limits = from(0, limits::seconds), .blend = Blend::step, .control = {"Loop", "Turn time", 1, 20});
  FLAMBEAU_SETTING(bool, clockwise, false, "Whether the xforms turn clockwise in a loop.",
                   .attribute = "rotate_xforms_cw", .control = {"Loop", "Clockwise"});
  FLAMBEAU_SETTING(int, blend_turns, 1, "How often they turn during the change into the next flame.",
                   .attribute = "rotations_per_blend", .limits = from(0, limits::turns), .blend = Blend::step);
  FLAMBEAU_SETTING(double, blend_seconds, 4, "The seconds that this change takes.", .attribute = "blend_seconds",
                   .limits = from(0, limits::seconds), .blend = Blend::step);
  FLAMBEAU_SETTING(bool, blend_clockwise, false, "Whether they turn clockwise during it.",
                   .attribute = "blend_rotate_xforms_cw");
  FLAMBEAU_SETTING(bool, linear_blend, false, "The change runs at an even pace, without easing.",
                   .attribute = "linear_blend");
  FLAMBEAU_SETTING(double, stagger, 0, "How far the xforms take turns at changing.", .attribute = "stagger",
                   .limits = from(0, 1), .blend = Blend::step);
  FLAMBEAU_END(Pace);
};

/// A <flame_motion>. In a loop, each amount is multiplied by wave(frequency × (turns + offset)) and added to a setting.
struct Sway {
  FLAMBEAU_BEGIN(Sway);
  FLAMBEAU_SETTING(Oscillation::Wave, wave, Oscillation::Wave::sine, "The shape of the wave.", .path = "wave",
                   .attribute = "motion_function", .words = "sin triangle hill saw");
  FLAMBEAU_SETTING(double, frequency, 1, "Cycles in each turn of a loop.", .path = "frequency",
                   .attribute = "motion_frequency");
  FLAMBEAU_SETTING(double, offset, 0, "Turns by which the wave is ahead.", .path = "offset",
                   .attribute = "motion_offset");
  /// By path, such as `rotate` or `background.r`. docs/interpolation.md lists them.
  FLAMBEAU_MEMBER(NamedNumbers, amounts, {});
  FLAMBEAU_END(Sway);
};

/// The text that a flame was read from, so that writing it changes only what was edited. Comparisons ignore it.
struct Original {
  FLAMBEAU_BEGIN(Original);
  FLAMBEAU_MEMBER(std::string, dialect, {});
  /// The flame's element.
  FLAMBEAU_MEMBER(std::string, text, {});
  /// The attributes of the element around it.
  FLAMBEAU_MEMBER(std::string, pack, {});
  /// The comments since the flame before.
  FLAMBEAU_MEMBER(std::string, before, {});
  /// Those that follow the last flame.
  FLAMBEAU_MEMBER(std::string, after, {});
  bool operator==(const Original&) const { return true; }
  static constexpr int last_line = __LINE__;
};

struct Flame {
  FLAMBEAU_BEGIN(Flame);
  FLAMBEAU_SETTING(std::string, name, {}, "What the flame is called.", .attribute = "name", .affects = Affects::nothing,
                   .control = {"Title", "Name"});
  FLAMBEAU_SETTING(double, time, 0, "Its place among keyframes.", .attribute = "time", .blend = Blend::step,
                   .affects = Affects::animation);
  FLAMBEAU_SETTING(int, width, 1024, "The picture's width in pixels.", .attribute = no_attribute,
                   .limits = from(1, limits::side));
  FLAMBEAU_SETTING(int, height, 768, "The picture's height in pixels.", .attribute = no_attribute,
                   .limits = from(1, limits::side));
  FLAMBEAU_SETTING(double, quality, 100, "Samples for each pixel. More means less grain.", .attribute = "quality",
                   .limits = above(0), .blend = Blend::positive, .affects = Affects::sample_count,
                   .control = {"Picture", "Quality", 10, 10000, Control::Scale::logarithmic});
  FLAMBEAU_SETTING(int, supersample, 1, "Cells along a pixel's side. More gives smoother edges, and takes more memory.",
                   .attribute = "supersample oversample", .limits = from(1, 16),
                   .control = {"Picture", "Supersample", 1, 4});
  FLAMBEAU_MEMBER(std::vector<Layer>, layers, {});
  FLAMBEAU_GROUP(Camera, camera, samples);
  FLAMBEAU_GROUP(Filter, filter, developing);
  FLAMBEAU_GROUP(Estimator, estimator, developing);
  FLAMBEAU_GROUP(Tone, tone, developing);
  FLAMBEAU_SETTING(OpacityRule, opacity_rule, OpacityRule::linear, "How an xform's opacity dims its samples.",
                   .path = "opacity_rule", .attribute = "flambeau_opacity", .words = "linear logarithmic probability");
  FLAMBEAU_GROUP(Orbits, orbits, samples);
  FLAMBEAU_GROUP(Shutter, shutter, animation);
  FLAMBEAU_GROUP(Interpolation, interpolation, animation);
  FLAMBEAU_MEMBER(Extras, extras, {});
  FLAMBEAU_GROUP(Pace, pace, animation);
  FLAMBEAU_MEMBER(std::vector<Sway>, sways, {});
  FLAMBEAU_MEMBER(Original, original, {});
  FLAMBEAU_END(Flame);

  /// Changes the size in pixels and keeps the horizontal field of view.
  void resize(int new_width, int new_height);
  /// Throws an Error that names the first value that cannot be rendered.
  void validate() const;
};

}  // namespace flambeau
