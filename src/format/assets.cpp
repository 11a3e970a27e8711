#include "flambeau/assets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "flame/images.hpp"
#include "flame/limits.hpp"
#include "os/input_file.hpp"

namespace flambeau {
namespace {

using Path = std::filesystem::path;

std::vector<Path> real_folders(std::span<const Path> folders) {
  std::vector<Path> real;
  for (const Path& folder : folders) {
    std::error_code fault;
    real.push_back(canonical(folder, fault));
    if (fault || !is_directory(real.back(), fault)) throw Error(fmt::format("\"{}\" is not a folder", folder.string()));
  }
  return real;
}

/// What lies outside the `real` folders is treated as if it were not there, so no message tells of it.
std::optional<Path> find_image(std::string name, std::span<const Path> real) {
  constexpr std::size_t longest_path = 1024;
  if (name.size() > longest_path || name.find('\0') != std::string::npos) return {};
  std::ranges::replace(name, '\\', '/');
  const auto is_allowed = [&](const Path& file) {
    return std::ranges::any_of(real,
                               [&](const Path& any) { return std::ranges::mismatch(any, file).in1 == any.end(); });
  };
  for (std::size_t start = 0;; ++start) {
    for (const Path& folder : real) {
      // Merely asking after a name such as //host/share would make Windows log in there.
      const Path named = folder / name.substr(start);
      if (!is_allowed(named.lexically_normal())) continue;
      std::error_code fault;
      Path file = canonical(named, fault);
      if (!fault && is_allowed(file) && is_regular_file(file, fault)) return file;
    }
    start = name.find('/', start);
    if (start == std::string::npos) return {};
  }
}

Bytes read_image(const Path& path) {
  const os::InputFile file(path);
  if (file.size() > limits::image_bytes)
    throw Error(fmt::format("it is larger than {} MiB", limits::image_bytes >> 20U));
  Bytes bytes(file.size());
  if (!file.read_at(0, {reinterpret_cast<char*>(bytes.data()), bytes.size()})) file.refuse("it is cut short");
  return bytes;
}

}  // namespace

std::vector<Path> asset_folders(const Path& file, std::span<const Path> assets) {
  std::vector<Path> folders = real_folders(assets);
  std::error_code fault;
  const Path real = canonical(file, fault);
  if (!fault && is_regular_file(real, fault)) folders.insert(folders.begin(), real.parent_path());
  return folders;
}

std::vector<Path> load_images(Flame& flame, std::span<const Path> folders) {
  std::vector<Path> files;
  for (const std::string& name : used_images(flame)) {
    if (flame.images.contains(name)) continue;
    try {
      const std::optional<Path> file = find_image(name, real_folders(folders));
      if (!file)
        throw Error(
            "it is neither in the flame's file nor in its folder; --assets DIR (in Python, assets) allows another "
            "folder");
      flame.images[name] = read_image(files.emplace_back(*file));
    } catch (const Error& error) {
      throw image_error(name, error.what());
    }
    check_images(flame);
  }
  return files;
}

}  // namespace flambeau
