#pragma once

// The settings that name images, and the files that a flame holds for them. A variation names one in each resource that
// has `_filename` in its name, and that may be a mesh instead.

#include <set>
#include <string>
#include <string_view>

#include "flambeau/error.hpp"
#include "flambeau/flame.hpp"

namespace flambeau {

/// Those that its picture needs. An empty name is none.
std::set<std::string> used_images(const Flame& flame);
/// Those too that are named by something that is turned off.
std::set<std::string> named_images(const Flame& flame);

/// Whether it ends in .obj, in any letter case.
bool is_mesh_name(std::string_view name);

/// Names the image, and gives the cause.
Error image_error(std::string_view name, std::string_view cause);

/// Throws an Error unless the images that it uses and holds are PNG or JPEG files, or meshes, within the limits. It
/// need not hold any: a flame may be edited and saved with their names alone.
void check_images(const Flame& flame);

/// Copies from `lender` those that `flame` uses and lacks.
void borrow_images(Flame& flame, const Flame& lender);

/// Wherever the flame names it, and in its `images`.
void rename_image(Flame& flame, const std::string& from, const std::string& to);

/// Keeps only what draws the picture: no folder in a name, no image that is not used, and no metadata in the others.
/// Doing it again changes nothing.
void strip_images(Flame& flame);

}  // namespace flambeau
