#pragma once

// How a flame is seen.

#include "flambeau/flame/basics.hpp"

namespace flambeau {

struct Camera {
  enum class Rule : std::uint8_t { flam3, jwildfire };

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
  FLAMBEAU_SETTING(Rule, rule, Rule::flam3,
                   "In 3D, jwildfire turns before it centres, hides what is behind the camera, and has cam_zpos only "
                   "as the depth behind which depth blur begins.",
                   .attribute = "flambeau_camera_rule", .words = "flam3 jwildfire");
  FLAMBEAU_SETTING(double, roll, 0, "Tilts the plane to one side, in radians.", .attribute = "flambeau_cam_roll",
                   .jwildfire = "cam_roll", .limits = either_way(limits::angle),
                   .control = {"3D", "Roll", -180, 180, Control::Scale::degrees});
  FLAMBEAU_SETTING(double, shift_x, 0, "Moves the flame across, before perspective.", .attribute = "flambeau_cam_pos_x",
                   .jwildfire = "cam_pos_x");
  FLAMBEAU_SETTING(double, shift_y, 0, "Moves it down.", .attribute = "flambeau_cam_pos_y", .jwildfire = "cam_pos_y");
  FLAMBEAU_SETTING(double, shift_z, 0, "Makes it smaller, and nearer.", .attribute = "flambeau_cam_pos_z",
                   .jwildfire = "cam_pos_z");
  enum class Projection : std::uint8_t { flat, equirectangular, fisheye };
  FLAMBEAU_SETTING(Projection, projection, Projection::flat,
                   "What the camera sees: a flat view, all around it, or a dome.",
                   .words = "flat equirectangular fisheye", .control = {"3D", "Projection"});
  FLAMBEAU_SETTING(double, dome_angle, 180, "The degrees across a fisheye's circle.", .limits = above(0, 360),
                   .control = {"3D", "Dome angle", 90, 360});
  FLAMBEAU_END(Camera);
};

/// Far points fade into a colour.
struct Fog {
  FLAMBEAU_BEGIN(Fog);
  FLAMBEAU_SETTING(double, density, 0, "How fast points fade with their depth; 0 is off.", .jwildfire = "cam_zdimish",
                   .control = {"3D", "Fog", 0, 2});
  FLAMBEAU_SETTING(double, start, 0, "The depth behind which they fade.", .jwildfire = "cam_zdimdist",
                   .control = {"3D", "Fog start", -2, 2});
  FLAMBEAU_SETTING(Color, color, {}, "What they fade into.", .jwildfire = "cam_zdimcolor", .limits = from(0, 1),
                   .blend = Blend::share, .control = {"3D", "Fog colour"});
  FLAMBEAU_END(Fog);
};

/// What depth blur leaves sharp, if that is not a plane.
struct Focus {
  FLAMBEAU_BEGIN(Focus);
  FLAMBEAU_SETTING(bool, on_point, false, "Depth blur grows with the distance from a point, not from a plane.",
                   .jwildfire = "new_dof");
  FLAMBEAU_SETTING(double, x, 0, "That point's x, as the camera sees it.", .jwildfire = "cam_xfocus");
  FLAMBEAU_SETTING(double, y, 0, "Its y.", .jwildfire = "cam_yfocus");
  FLAMBEAU_SETTING(double, z, 0, "Its depth.", .jwildfire = "cam_zfocus");
  FLAMBEAU_SETTING(double, area, 0.5, "The distance at which the blur has set in fully.", .jwildfire = "cam_dof_area");
  FLAMBEAU_SETTING(double, exponent, 2, "The distance is this root of the sum of squares.",
                   .jwildfire = "cam_dof_exponent", .blend = Blend::positive);
  FLAMBEAU_END(Focus);
};

/// The figure that depth blur makes of a point.
struct Bokeh {
  enum class Shape : std::uint8_t {
    bubble,
    cannabiscurve,
    cloverleaf,
    flower,
    heart,
    nblur,
    perlin_noise,
    rect,
    sineblur,
    snowflake,
    starblur,
    taurus
  };

  FLAMBEAU_BEGIN(Bokeh);
  FLAMBEAU_SETTING(
      Shape, shape, Shape::bubble, "The figure that depth blur makes of a point.", .jwildfire = "cam_dof_shape",
      .words =
          "bubble cannabiscurve cloverleaf flower heart nblur perlin_noise rect sineblur snowflake starblur taurus",
      .control = {"3D", "Bokeh"});
  FLAMBEAU_SETTING(double, scale, 1, "Multiplies its size.", .jwildfire = "cam_dof_scale");
  FLAMBEAU_SETTING(double, angle, 0, "Turns it, in degrees.", .jwildfire = "cam_dof_rotate",
                   .limits = either_way(limits::angle));
  FLAMBEAU_SETTING(double, fade, 1, "The share of points that fall short of the figure, towards its middle.",
                   .jwildfire = "cam_dof_fade", .blend = Blend::share);
  FLAMBEAU_SETTING(double, parameter1, 0, "The figure's first parameter.", .jwildfire = "cam_dof_param1");
  FLAMBEAU_SETTING(double, parameter2, 0, "The figure's second parameter.", .jwildfire = "cam_dof_param2");
  FLAMBEAU_SETTING(double, parameter3, 0, "The figure's third parameter.", .jwildfire = "cam_dof_param3");
  FLAMBEAU_SETTING(double, parameter4, 0, "The figure's fourth parameter.", .jwildfire = "cam_dof_param4");
  FLAMBEAU_SETTING(double, parameter5, 0, "The figure's fifth parameter.", .jwildfire = "cam_dof_param5");
  FLAMBEAU_SETTING(double, parameter6, 0, "The figure's sixth parameter.", .jwildfire = "cam_dof_param6");
  FLAMBEAU_END(Bokeh);
};

/// Copies of the flame, made after the final xforms.
struct Mirror {
  enum class Kind : std::uint8_t { none, x_axis, y_axis, point };

  FLAMBEAU_BEGIN(Mirror);
  FLAMBEAU_SETTING(Kind, kind, Kind::none,
                   "Post symmetry: the flame is mirrored in x or y, or repeated around a point.",
                   .jwildfire = "post_symmetry_type", .words = "none x_axis y_axis point",
                   .control = {"View", "Symmetry"});
  FLAMBEAU_SETTING(int, order, 3, "The copies around a point; more than 64 only dim the picture.",
                   .jwildfire = "post_symmetry_order", .limits = from(1, 1e6), .control = {"View", "Copies", 2, 12});
  FLAMBEAU_SETTING(double, x, 0, "The x of the symmetry's centre.", .jwildfire = "post_symmetry_centre_x");
  FLAMBEAU_SETTING(double, y, 0, "Its y.", .jwildfire = "post_symmetry_centre_y");
  FLAMBEAU_SETTING(double, gap, 1.25, "How far apart the mirrored halves are moved.",
                   .jwildfire = "post_symmetry_distance");
  FLAMBEAU_SETTING(double, angle, 6, "How far each half is turned, in degrees.", .jwildfire = "post_symmetry_rotation",
                   .limits = either_way(limits::angle));
  FLAMBEAU_END(Mirror);
};

/// A view for each eye. Side by side, the views share the picture's width; interpolated, its height too.
struct Stereo {
  enum class Mode : std::uint8_t { none, anaglyph, side_by_side, interpolated_images };
  enum class Glass : std::uint8_t { red, cyan };

  FLAMBEAU_BEGIN(Stereo);
  FLAMBEAU_SETTING(Mode, mode, Mode::none, "How the views of two eyes share the picture.", .jwildfire = "stereo3d_mode",
                   .words = "none anaglyph side_by_side interpolated_images", .control = {"3D", "Stereo"});
  FLAMBEAU_SETTING(double, angle, 1.6, "How far each eye turns inwards, in degrees.", .jwildfire = "stereo3d_angle",
                   .limits = either_way(limits::angle));
  FLAMBEAU_SETTING(double, distance, 0.032, "How far each eye is from the middle.", .jwildfire = "stereo3d_eye_dist");
  FLAMBEAU_SETTING(double, depth, 0.5, "The depth about which the eyes turn.", .jwildfire = "stereo3d_focal_offset");
  FLAMBEAU_SETTING(Glass, left, Glass::red, "An anaglyph's colour for the left eye.",
                   .jwildfire = "stereo3d_left_eye_color", .words = "red cyan", .affects = Affects::developing);
  FLAMBEAU_SETTING(Glass, right, Glass::cyan, "Its colour for the right eye.", .jwildfire = "stereo3d_right_eye_color",
                   .words = "red cyan", .affects = Affects::developing);
  FLAMBEAU_SETTING(int, pairs, 3, "The rows of interpolated pairs, whose eyes grow further apart.",
                   .jwildfire = "stereo3d_interpolated_image_count", .limits = from(1, 64), .blend = Blend::step);
  FLAMBEAU_SETTING(bool, swapped, false, "Whether the eyes change sides.", .jwildfire = "stereo3d_swap_sides");
  FLAMBEAU_END(Stereo);
};

}  // namespace flambeau
