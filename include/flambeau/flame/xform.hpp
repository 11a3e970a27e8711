#pragma once

// An xform and its variations.

#include "flambeau/flame/basics.hpp"
#include "flambeau/flame/weighting.hpp"

namespace flambeau {

/// Pre variations run in turn, the regular ones are summed, and post variations run in turn on that sum.
enum class Stage : std::uint8_t { pre, regular, post };

/// Which formula is meant, for the few names that programs use differently.
enum class Flavor : std::uint8_t { fractorium, apophysis, flam3, jwildfire };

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

/// Each gives a point the colour that it is plotted in.
enum class ColorType : std::uint8_t {
  diffusion,  ///< Its coordinate moves towards the xform's, and picks from the palette.
  none,       ///< It keeps the colour that it had.
  target,     ///< The colour itself moves towards `target_color`,
  targetg,    ///< or towards the palette's at the xform's coordinate.
  distance,   ///< The palette's at the xform's coordinate, plus twice (1 - color_speed) times how far the point went.
  cyclic,     ///< Its coordinate goes round by 1 - 2 color_speed.
};

/// Changes to the colours of an xform's points. They travel with a point, as its colour coordinate does.
struct Tint {
  FLAMBEAU_BEGIN(Tint);
  FLAMBEAU_SETTING(double, gamma, 0, "Above 0 it brightens its points, and below it darkens them.",
                   .jwildfire = "mod_gamma", .limits = either_way(1000));
  FLAMBEAU_SETTING(double, gamma_hold, 0, "-1 replaces a point's gamma, and 1 leaves it alone.",
                   .jwildfire = "mod_gamma_speed", .limits = either_way(1000));
  FLAMBEAU_SETTING(double, contrast, 0, "Added to its points' contrast.", .jwildfire = "mod_contrast",
                   .limits = either_way(1000));
  FLAMBEAU_SETTING(double, contrast_hold, 0, "-1 replaces a point's contrast, and 1 leaves it alone.",
                   .jwildfire = "mod_contrast_speed", .limits = either_way(1000));
  FLAMBEAU_SETTING(double, saturation, 0, "Added to its points' saturation.", .jwildfire = "mod_saturation",
                   .limits = either_way(1000));
  FLAMBEAU_SETTING(double, saturation_hold, 0, "-1 replaces a point's saturation, and 1 leaves it alone.",
                   .jwildfire = "mod_saturation_speed", .limits = either_way(1000));
  FLAMBEAU_SETTING(double, hue, 0, "Turns added to its points' hue.", .jwildfire = "mod_hue",
                   .limits = either_way(1000));
  FLAMBEAU_SETTING(double, hue_hold, 0, "-1 replaces a point's hue, and 1 leaves it alone.",
                   .jwildfire = "mod_hue_speed", .limits = either_way(1000));
  FLAMBEAU_END(Tint);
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
  FLAMBEAU_MEMBER(Extras, extras, {});
  FLAMBEAU_SETTING(bool, circles, false, "Whether it goes round the origin in a loop.", .path = "circles",
                   .attribute = "animate_origin", .affects = Affects::animation,
                   .control = {"Look", "Circles in loops"});
  /// Variations that a file lists without weight. They keep their parameters, and only a track makes one run.
  FLAMBEAU_MEMBER(std::vector<Variation>, dormant, {});
  FLAMBEAU_SETTING(Color, rgb, {}, "A fixed colour for the points that it gives.", .limits = from(0, 1),
                   .blend = Blend::share, .control = {"Look", "Fixed colour"});
  FLAMBEAU_SETTING(double, rgb_share, 0, "How much of the fixed colour is taken: 0 is the palette's alone.",
                   .limits = from(0, 1), .blend = Blend::share, .control = {"Look", "Fixed share"});
  FLAMBEAU_SETTING(ColorType, color_type, ColorType::diffusion, "How it colours the points that it gives.",
                   .jwildfire = "color_type", .words = "diffusion none target targetg distance cyclic",
                   .control = {"Look", "Colouring"});
  FLAMBEAU_SETTING(Color, target_color, {}, "What the colour type target pulls towards.", .jwildfire = "targetcolor",
                   .limits = from(0, 1), .blend = Blend::share);
  FLAMBEAU_SETTING(Affine, yz_affine, {}, "An affine of y and z, after the one of x and y.", .jwildfire = "yzCoefs");
  FLAMBEAU_SETTING(Affine, zx_affine, {}, "An affine of x and z, after that.", .jwildfire = "zxCoefs");
  FLAMBEAU_SETTING(Affine, yz_post, {}, "A post affine of y and z.", .jwildfire = "yzPost");
  FLAMBEAU_SETTING(Affine, zx_post, {}, "A post affine of x and z.", .jwildfire = "zxPost");
  FLAMBEAU_SETTING(double, material, 0, "The number of the material that it pulls a solid's points towards.",
                   .jwildfire = "material", .limits = either_way(1000));
  FLAMBEAU_SETTING(double, material_hold, 0, "-1 replaces a point's material, and 1 leaves it alone.",
                   .jwildfire = "material_speed", .limits = either_way(1000));
  FLAMBEAU_NAMED_GROUP(Tint, tint, samples);
  FLAMBEAU_NAMED_GROUP(Field, field, samples);
  FLAMBEAU_END(Xform);
};

}  // namespace flambeau
