#include "flame/images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "flame/bitmap.hpp"
#include "flame/limits.hpp"
#include "flame/metadata.hpp"
#include "flame/visit.hpp"

namespace flambeau {
namespace {

/// Calls `visit(name, is_used)` for the resources that name files. An image inside a variation comes before its name.
void for_each_file_of(auto& variation, bool runs, const auto& visit) {
  const auto inlined = variation.resources.find("inlined_image");
  const bool has_own = inlined != variation.resources.end() && !inlined->second.empty();
  for (auto& [resource, bytes] : variation.resources) {
    if (resource.find("_filename") == std::string::npos) continue;
    std::string name(bytes.begin(), bytes.end());
    visit(name, runs && !has_own);
    if constexpr (!std::is_const_v<std::remove_reference_t<decltype(variation)>>)
      bytes.assign(name.begin(), name.end());
  }
}

/// Calls `visit(name, is_used)`. Those that bear on the samples come first, so that `strip_images` names them alike
/// whatever the others are.
void for_each_image(auto& flame, const auto& visit) {
  const auto named = [&](auto& name, bool is_used) {
    if (!name.empty()) visit(name, is_used);
  };
  const auto in_xforms = [&](auto& xforms) {
    for (auto& xform : xforms) {
      named(xform.field.image, xform.field.type == Field::Type::image_map);
      for (auto& variation : xform.variations) for_each_file_of(variation, true, named);
      for (auto& variation : xform.dormant) for_each_file_of(variation, false, named);
    }
  };
  for (auto& layer : flame.layers) {
    named(layer.gradient_map.image, true);
    in_xforms(layer.xforms);
    in_xforms(layer.finals);
  }
  for (auto& layer : flame.layers) in_xforms(layer.backdrops);
  named(flame.backdrop.image, true);
  for (auto& material : flame.materials) named(material.image, flame.solid);
}

std::string without_folders(const std::string& name) {
  const std::string own = name.substr(name.find_last_of("/\\") + 1);
  return own.empty() ? "image" : own;
}

void strip_resources(Variation& variation) {
  for (auto& [resource, bytes] : variation.resources) {
    if (resource == "inlined_image") bytes = without_metadata(bytes);
    if (resource == "svg") bytes = bare_svg(bytes);
  }
}

}  // namespace

bool is_mesh_name(std::string_view name) {
  constexpr std::string_view ending = ".obj";
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return name.size() >= ending.size() &&
         std::ranges::equal(name.substr(name.size() - ending.size()), ending, {}, lower);
}

std::set<std::string> used_images(const Flame& flame) {
  std::set<std::string> names;
  for_each_image(flame, [&](const std::string& name, bool is_used) {
    if (is_used) names.insert(name);
  });
  return names;
}

std::set<std::string> named_images(const Flame& flame) {
  std::set<std::string> names;
  for_each_image(flame, [&](const std::string& name, bool) { names.insert(name); });
  return names;
}

Error image_error(std::string_view name, std::string_view cause) {
  return Error{fmt::format("the {} \"{:.300}\": {}", is_mesh_name(name) ? "mesh" : "image", name, cause)};
}

void check_images(const Flame& flame) {
  std::size_t bytes = 0;
  std::int64_t pixels = 0;
  for (const std::string& name : used_images(flame)) {
    const auto held = flame.images.find(name);
    if (held == flame.images.end()) continue;
    try {
      if (!is_mesh_name(name)) pixels += count_pixels(held->second);
    } catch (const Error& error) {
      throw image_error(name, error.what());
    }
    bytes += held->second.size();
    if (bytes > limits::image_bytes || pixels > limits::image_pixels) {
      throw image_error(name, fmt::format("with it, the flame's images have more than {} MiB or {} pixels",
                                          limits::image_bytes >> 20U, limits::image_pixels));
    }
  }
}

void borrow_images(Flame& flame, const Flame& lender) {
  for (const std::string& name : used_images(flame)) {
    if (const auto held = lender.images.find(name); held != lender.images.end()) flame.images.insert(*held);
  }
}

void rename_image(Flame& flame, const std::string& from, const std::string& to) {
  for_each_image(flame, [&](std::string& name, bool) {
    if (name == from) name = to;
  });
  if (auto held = flame.images.extract(from)) flame.images[to] = std::move(held.mapped());
}

void strip_images(Flame& flame) {
  NamedBytes kept;
  std::map<std::string, std::string> new_names;
  std::set<std::string> taken;
  for_each_image(flame, [&](std::string& name, bool is_used) {
    const std::string plain = without_folders(name);
    if (!is_used) return void(name = plain);
    const auto [known, is_new] = new_names.try_emplace(name, plain);
    std::string& own = known->second;
    if (is_new) {
      if (taken.contains(own)) own = fmt::format("{}-{}", taken.size() + 1, plain);
      while (!taken.insert(own).second) own.insert(0, "_");
      if (const auto held = flame.images.find(name); held != flame.images.end())
        kept[own] = is_mesh_name(name) ? bare_mesh(held->second) : without_metadata(held->second);
    }
    name = own;
  });
  flame.images = std::move(kept);
  for_each_variation(flame, strip_resources);
}

}  // namespace flambeau
