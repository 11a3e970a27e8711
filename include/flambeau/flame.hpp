#pragma once

// A flame as plain values. Wherever programs disagree the choice is a field, so a Flame means one picture no matter
// who wrote the file. Defaults are those of a new flame; readers fill in their own program's.
//
// Here and in flame/, each FLAMBEAU_SETTING, GROUP and MEMBER is an ordinary member: its type, name and default.

#include "flambeau/flame/camera.hpp"
#include "flambeau/flame/solid.hpp"
#include "flambeau/flame/tone.hpp"
#include "flambeau/flame/xform.hpp"

namespace flambeau {

struct Palette {
  enum class Mode : std::uint8_t { step, linear };
  enum class Span : std::uint8_t { entries, gaps, nearest };

  FLAMBEAU_BEGIN(Palette);
  FLAMBEAU_MEMBER(std::vector<Color>, colors, {});
  FLAMBEAU_SETTING(Mode, mode, Mode::linear, "Whether colours between two entries are blended.",
                   .attribute = "palette_mode", .words = "step linear");
  FLAMBEAU_SETTING(
      Span, span, Span::gaps,
      "What a colour coordinate is multiplied by: the number of entries, one less, or two less and then rounded.",
      .attribute = "flambeau_palette_span", .words = "entries gaps nearest");
  FLAMBEAU_END(Palette);
};

/// An image in place of the palette: a point takes the colour at its place, and the image is mirrored without end.
struct GradientMap {
  FLAMBEAU_BEGIN(GradientMap);
  FLAMBEAU_SETTING(std::string, image, {}, "An image that points take their colour from, by their place.",
                   .jwildfire = "gradient_map");
  FLAMBEAU_SETTING(double, scale_x, 1, "The image's widths in each unit.", .jwildfire = "gradient_map_hscale");
  FLAMBEAU_SETTING(double, scale_y, 1, "Its heights in each unit.", .jwildfire = "gradient_map_vscale");
  FLAMBEAU_SETTING(double, shift_x, 0, "The widths by which it is moved.", .jwildfire = "gradient_map_hoffset");
  FLAMBEAU_SETTING(double, shift_y, 0, "The heights by which it is moved.", .jwildfire = "gradient_map_voffset");
  FLAMBEAU_SETTING(double, color_shift, 0.8, "How far a point's colour coordinate moves its place.",
                   .jwildfire = "gradient_map_lcolor_add");
  FLAMBEAU_SETTING(double, color_scale, 0.2, "How much that scales its place.",
                   .jwildfire = "gradient_map_lcolor_scale");
  FLAMBEAU_END(GradientMap);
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
  FLAMBEAU_NAMED_GROUP(GradientMap, gradient_map, samples);
  /// Each is applied to every pixel's place, and adds the colour that it gives, times its weight, to the background.
  FLAMBEAU_MEMBER(std::vector<Xform>, backdrops, {});
  FLAMBEAU_END(Layer);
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
  FLAMBEAU_SETTING(double, restart_wait, 0, "The steps that such a point is left to itself first, on average.",
                   .limits = from(0, 1e6), .blend = Blend::step);
  FLAMBEAU_SETTING(bool, hiding_lasts, false, "A point that a variation hides stays hidden until one shows it again.");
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

/// A curve that a setting follows: keys, a wave, or the sound. docs/interpolation.md says more.
struct Track {
  FLAMBEAU_BEGIN(Track);
  /// As `flambeau settings` lists it, or a part of one, such as `xforms.0.affine.e`.
  FLAMBEAU_SETTING(std::string, path, {}, "What it moves.", .attribute = "path");
  /// `scale` is for an affine, and `turn`, in degrees, for that or a palette.
  enum class Action : std::uint8_t { set, add, multiply, turn, scale };
  FLAMBEAU_SETTING(Action, action, Action::set, "What its value does to that.", .attribute = "action",
                   .words = "set add multiply turn scale");
  FLAMBEAU_GROUP(Envelope, envelope, samples);
  /// `frames` are the flame's own. `turns` are those of a loop, and such a track leaves stills and keyframes alone.
  enum class Clock : std::uint8_t { frames, seconds, turns };
  FLAMBEAU_SETTING(Clock, clock, Clock::frames, "What its times count.", .attribute = "clock",
                   .words = "frames seconds turns");
  FLAMBEAU_SETTING(std::string, eases, {},
                   "From each key to the next: hold, linear, eased or bezier(x1,y1,x2,y2). The last goes for the rest.",
                   .attribute = "eases");
  /// A wave starts from 0. A hill goes up to 1, and the others from -1 to 1.
  enum class Source : std::uint8_t { keys, sine, triangle, hill, saw, sound };
  FLAMBEAU_SETTING(Source, source, Source::keys, "Where its value comes from.", .attribute = "source",
                   .words = "keys sin triangle hill saw sound");
  FLAMBEAU_SETTING(double, amount, 1, "Multiplies a wave or the sound.", .attribute = "amount");
  FLAMBEAU_SETTING(double, frequency, 1, "A wave's cycles in each unit of time.", .attribute = "frequency");
  FLAMBEAU_SETTING(double, offset, 0, "The time by which it is ahead.", .attribute = "offset");
  FLAMBEAU_SETTING(std::string, band, "level",
                   "What it hears: level, bass, mid, treble, beat, or hertz such as 200-800.", .attribute = "band");
  FLAMBEAU_SETTING(double, attack, 0.01, "The seconds in which it follows a louder sound.", .attribute = "attack",
                   .limits = from(0, 60));
  FLAMBEAU_SETTING(double, release, 0.15, "The seconds in which it follows a quieter one.", .attribute = "release",
                   .limits = from(0, 60));
  FLAMBEAU_END(Track);
};

/// Motion blur within a still: it also shows its tracks at `steps` more frames, around its own.
struct Trail {
  FLAMBEAU_BEGIN(Trail);
  FLAMBEAU_SETTING(int, steps, 0, "The further moments of its tracks that a still shows; 0 is off.",
                   .jwildfire = "motion_blur_length", .limits = from(0, 1000), .blend = Blend::step);
  FLAMBEAU_SETTING(double, interval, 0.05, "The frames between them.", .jwildfire = "motion_blur_timestep");
  FLAMBEAU_SETTING(double, decay, 0.03, "How fast the earlier ones darken.", .jwildfire = "motion_blur_decay",
                   .limits = either_way(limits::gain));
  FLAMBEAU_END(Trail);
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
  FLAMBEAU_MEMBER(Original, original, {});
  FLAMBEAU_SETTING(ToneRule, tone_rule, ToneRule::flam3, "Whose arithmetic turns samples into light.",
                   .words = "flam3 jwildfire");
  FLAMBEAU_NAMED_GROUP(Antialias, antialias, samples);
  FLAMBEAU_NAMED_GROUP(PostBlur, post_blur, samples);
  FLAMBEAU_NAMED_GROUP(Mixer, mixer, developing);
  FLAMBEAU_NAMED_GROUP(Backdrop, backdrop, developing);
  FLAMBEAU_NAMED_GROUP(Fog, fog, samples);
  FLAMBEAU_NAMED_GROUP(Focus, focus, samples);
  FLAMBEAU_NAMED_GROUP(Bokeh, bokeh, samples);
  FLAMBEAU_NAMED_GROUP(Mirror, mirror, samples);
  FLAMBEAU_NAMED_GROUP(Stereo, stereo, samples);
  FLAMBEAU_SETTING(bool, solid, false, "Draws the nearest points as a lit surface.", .jwildfire = "sld_render_enabled",
                   .control = {"Solid", "Solid"});
  FLAMBEAU_MEMBER(std::vector<Lamp>, lamps, usual_lamps());
  FLAMBEAU_MEMBER(std::vector<Material>, materials, std::vector<Material>(1));
  FLAMBEAU_NAMED_GROUP(Occlusion, occlusion, developing);
  FLAMBEAU_NAMED_GROUP(Shadows, shadows, developing);
  FLAMBEAU_NAMED_GROUP(Glints, glints, developing);
  FLAMBEAU_NAMED_GROUP(DepthMap, depth_map, developing);
  FLAMBEAU_SETTING(double, frame, 1, "Where the flame is on its tracks.", .jwildfire = "frame");
  FLAMBEAU_MEMBER(std::vector<Track>, tracks, {});
  FLAMBEAU_NAMED_GROUP(Trail, trail, samples);
  /// The files of the images that its settings name, by those names.
  FLAMBEAU_MEMBER(NamedBytes, images, {});
  FLAMBEAU_SETTING(double, fps, 30, "The frames of its tracks in a second. Frame 1 is at 0 seconds.",
                   .jwildfire = "fps", .limits = from(0.001, 1e6), .blend = Blend::step);
  FLAMBEAU_SETTING(int, frame_count, 0, "How many of those frames an animation shows; 0 is up to the last key.",
                   .jwildfire = "frame_count", .limits = from(0), .blend = Blend::step, .affects = Affects::animation);
  FLAMBEAU_END(Flame);

  /// Changes the size in pixels and keeps the horizontal field of view.
  void resize(int new_width, int new_height);
  /// Throws an Error that names the first value that cannot be rendered.
  void validate() const;
};

}  // namespace flambeau
