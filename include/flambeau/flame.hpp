#pragma once

// A flame as plain values. Wherever programs disagree the choice is a field, so a Flame means one picture no matter
// who wrote the file. Defaults are those of a new flame; readers fill in their own program's.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace flambeau {

/// x' = a x + c y + e, y' = b x + d y + f, in the order that files list them.
struct Affine {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;
  bool operator==(const Affine&) const = default;
};

/// Channels run from 0 to 1.
struct Color {
  double r = 0, g = 0, b = 0, a = 1;
  bool operator==(const Color&) const = default;
};

/// Pre variations run in turn, the regular ones are summed, and post variations run in turn on that sum.
enum class Stage : std::uint8_t { pre, regular, post };

/// Which formula is meant, for the few names that programs use differently.
enum class Flavor : std::uint8_t { fractorium, apophysis, flam3 };

struct Variation {
  std::string name = "linear";  ///< Without `pre_` or `post_`.
  double weight = 1;
  /// By short name (`power`). One left out takes its default, and one that the variation does not have is an error.
  std::map<std::string, double> parameters{};
  Stage stage = Stage::regular;
  Flavor flavor = Flavor::fractorium;
  bool added = false;  ///< As a pre or post variation, its result is added to the point even if it would replace it.
  /// The text of a variation of your own (see formula.hpp), which hides any built-in of that name. Otherwise empty.
  std::string formula{};
  bool operator==(const Variation&) const = default;
};

/// What a file said that does not affect the picture here. It is written out again with the flame.
struct Extras {
  std::vector<std::pair<std::string, std::string>> attributes{};  ///< Names and values.
  std::vector<std::string> elements{};                            ///< Child elements, as XML.
  bool operator==(const Extras&) const = default;
};

/// A <motion>. As a loop's time goes from 0 to 1, each amount here is multiplied by wave(frequency × (time + offset))
/// and added to the xform's own value.
struct Oscillation {
  /// Each starts from 0 and has a period of 1. A hill goes up to 1, and the others from -1 to 1.
  enum class Wave : std::uint8_t { sine, triangle, hill, saw };

  Wave wave = Wave::sine;
  double frequency = 1, offset = 0;
  double weight = 0, color = 0, color_speed = 0, direct_color = 0, opacity = 0;
  Affine affine{.a = 0, .d = 0};
  Affine post{.a = 0, .d = 0};
  std::vector<Variation> variations{};  ///< Amounts for the weights and parameters of those with this name and stage.
  Extras extras{};
  bool operator==(const Oscillation&) const = default;
};

struct Xform {
  std::string name{};
  double weight = 1;  ///< Relative chance of being chosen.
  Affine affine{};
  Affine post{};
  std::vector<Variation> variations{};
  double color = 0;
  double color_speed = 0.5;
  double direct_color = 1;     ///< How much of a variation's own colour is taken.
  double opacity = 1;          ///< On a final xform, the chance that it is applied.
  std::vector<double> xaos{};  ///< Multiplies the weight of each xform that may follow; missing entries are 1.
  bool animate = true;         ///< Whether it turns in a loop.
  std::vector<Oscillation> motions{};
  Extras extras{};
  bool circles = false;  ///< Whether its offset goes round the origin in a loop.
  /// Variations that a file lists without weight. They never run, and keep their parameters for later.
  std::vector<Variation> dormant{};
  bool operator==(const Xform&) const = default;
};

struct Palette {
  enum class Mode : std::uint8_t { step, linear };
  /// What a colour coordinate is multiplied by to give a position: the number of entries, or one less.
  enum class Span : std::uint8_t { entries, gaps };

  std::vector<Color> colors{};
  Mode mode = Mode::linear;
  Span span = Span::gaps;
  bool operator==(const Palette&) const = default;
};

/// One function system. Most flames have one; several add up in the same picture.
struct Layer {
  std::vector<Xform> xforms{};
  std::vector<Xform> finals{};  ///< Applied in turn to what is plotted, never fed back.
  Palette palette{};
  double weight = 1;   ///< Multiplies the light of each sample.
  double density = 1;  ///< Multiplies the number of samples.
  std::string name{};
  Extras extras{};
  bool operator==(const Layer&) const = default;
};

struct Camera {
  double center_x = 0, center_y = 0;
  double scale = 100;  ///< Pixels per unit.
  double zoom = 0;     ///< Multiplies the scale by 2^zoom and the number of samples by 4^zoom.
  double rotate = 0;   ///< Degrees.
  double pitch = 0;    ///< Radians.
  double yaw = 0;      ///< Radians.
  double z = 0;
  double perspective = 0;
  double depth_blur = 0;
  double blur_curve = 0;  ///< Above 0, depth blur grows with distance from the origin.
  bool operator==(const Camera&) const = default;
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

  FilterShape shape = FilterShape::gaussian;
  double radius = 0.5;  ///< Pixels.
  Style style = Style::plain;
  bool operator==(const Filter&) const = default;
};

/// Density estimation blurs a cell over radius / hits^curve pixels, and at least `minimum`. A radius of 0 is off.
struct Estimator {
  double radius = 0, minimum = 0, curve = 0.4;
  bool operator==(const Estimator&) const = default;
};

/// Maps 0..1 to 0..1. With no points it changes nothing.
struct Curve {
  /// A spline passes through its points; a rational cubic Bézier has four weighted control points.
  enum class Kind : std::uint8_t { spline, bezier };
  struct Point {
    double x = 0, y = 0, weight = 1;
    bool operator==(const Point&) const = default;
  };

  Kind kind = Kind::spline;
  std::vector<Point> points{};
  bool operator==(const Curve&) const = default;
};

struct Tone {
  double brightness = 4;
  double gamma = 4;
  double gamma_threshold = 0.01;
  double vibrancy = 1;
  double highlight_power = -1;  ///< -1 lets channels clip; from 0 up the hue is kept and bright colours turn white.
  double density_scale = 0;     ///< Replaces the factor inside log(1 + factor × hits); 0 derives it from the quality.
  double exposure = 1;          ///< Multiplies the brightness; flam3 uses 268/256.
  double output_gain = 1;       ///< Multiplies colours before they clip; flam3 uses 256/255.
  bool early_clip = false;      ///< Tone-map each cell before the filter rather than each pixel after it.
  Color background{};
  std::array<Curve, 4> curves{};  ///< All channels, then red, green and blue.
  bool operator==(const Tone&) const = default;
};

/// How an xform's opacity dims its samples.
enum class OpacityRule : std::uint8_t {
  linear,       ///< Each counts for `opacity`.
  logarithmic,  ///< Each counts for opacity^log2(10), so 0.5 is a tenth.
  probability,  ///< Each counts in full, with that chance.
};

/// The chaos game is played in orbits, each from a new random point.
struct Orbits {
  std::int64_t length = 10240;  ///< Plotted steps.
  int fuse = 15;                ///< Unplotted steps before them.
  double start_range = 1;       ///< Half the side of the square in which they start.
  double escape_radius = 1e10;  ///< A point farther from the origin starts again, as does NaN. It may be infinite.
  bool operator==(const Orbits&) const = default;
};

/// Motion blur: a frame of an animation shows `samples` moments, spread evenly over `width` frames.
struct Shutter {
  /// How the moments are weighted. `exponential` rises as time^exponent, or falls if the exponent is negative.
  enum class Shape : std::uint8_t { box, gaussian, exponential };

  int samples = 1000;
  double width = 0.5;
  Shape shape = Shape::box;
  double exponent = 0;
  bool operator==(const Shutter&) const = default;
};

/// How a flame changes into the next one of an animation.
struct Interpolation {
  /// `log` blends the angles and lengths of an affine's axes, and the others its coefficients. `old` and `older` are
  /// early flam3's, which pad with a plain linear xform.
  enum class Affines : std::uint8_t { linear, log, old, older };
  /// `hsv_circular` takes the short way round the hues; `sweep` replaces one entry after another.
  enum class Colors : std::uint8_t { hsv, sweep, rgb, hsv_circular };

  bool smooth = false;  ///< Follows a Catmull-Rom spline through the keyframes rather than a straight line.
  Affines affines = Affines::log;
  Colors colors = Colors::hsv_circular;
  double rgb_share = 0;  ///< How much of `rgb` is mixed into `hsv_circular`.
  bool operator==(const Interpolation&) const = default;
};

/// How long a flame's loop is, and its change into the next flame of a sequence.
struct Pace {
  double turns = 1, turn_seconds = 4;
  bool clockwise = false;
  int blend_turns = 1;
  double blend_seconds = 4;
  bool blend_clockwise = false;
  bool linear_blend = false;  ///< The change is not eased.
  double stagger = 0;         ///< From 0 to 1: how far the xforms take turns at changing.
  bool operator==(const Pace&) const = default;
};

/// A <flame_motion>. In a loop, each amount is multiplied by wave(frequency × (turns + offset)) and added to a setting.
struct Sway {
  Oscillation::Wave wave = Oscillation::Wave::sine;
  double frequency = 1, offset = 0;
  std::map<std::string, double> amounts{};  ///< By the names in docs/interpolation.md, such as `rotate`.
  bool operator==(const Sway&) const = default;
};

/// The text that a flame was read from, so that writing it changes only what was edited. Comparisons ignore it.
struct Original {
  std::string dialect{};
  std::string text{};             ///< The flame's element.
  std::string pack{};             ///< The attributes of the element around it.
  std::string before{}, after{};  ///< The comments since the flame before, and those that follow the last flame.
  bool operator==(const Original&) const { return true; }
};

struct Flame {
  std::string name{};
  double time = 0;
  int width = 1024, height = 768;
  double quality = 100;  ///< Samples per pixel.
  int supersample = 1;
  std::vector<Layer> layers{};
  Camera camera{};
  Filter filter{};
  Estimator estimator{};
  Tone tone{};
  OpacityRule opacity_rule = OpacityRule::linear;
  Orbits orbits{};
  Shutter shutter{};
  Interpolation interpolation{};
  Extras extras{};
  Pace pace{};
  std::vector<Sway> sways{};
  Original original{};

  /// Changes the size in pixels and keeps the horizontal field of view.
  void resize(int new_width, int new_height);
  /// Throws an Error that names the first value that cannot be rendered.
  void validate() const;
  bool operator==(const Flame&) const = default;
};

}  // namespace flambeau
