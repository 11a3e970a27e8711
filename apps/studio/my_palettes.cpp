#include "studio/my_palettes.hpp"

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <iterator>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"
#include "studio/files.hpp"

namespace flambeau::studio {
namespace {

std::filesystem::path palette_folder() {
  if (os::state_folder().empty()) throw Error("there is no home folder to keep palettes in");
  return os::state_folder() / "palettes";
}

std::map<std::string, std::filesystem::path> palette_files() {
  std::map<std::string, std::filesystem::path> files;
  std::error_code none_yet;
  for (const auto& entry : std::filesystem::directory_iterator(palette_folder(), none_yet)) {
    if (entry.is_regular_file() && entry.path().extension() == ".ggr") files[entry.path().stem().string()] = entry;
  }
  return files;
}

}  // namespace

std::map<std::string, NamedPalette> my_palettes() {
  std::map<std::string, NamedPalette> palettes;
  for (const auto& [id, path] : palette_files()) {
    std::ifstream file(path, std::ios::binary);
    const std::string content(std::istreambuf_iterator<char>(file), {});
    try {
      palettes[id] = parse_palettes(content, path.string()).front();
    } catch (const Error&) {
      continue;  // A damaged one must not hide the others.
    }
  }
  return palettes;
}

void keep_palette(const Palette& palette, const std::string& name) {
  const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  make_private_folder(palette_folder());
  save_palette(palette, palette_folder() / fmt::format("{}-{:.8}.ggr", now, os::random_token()), name);
}

void remove_palette(const std::string& id) {
  const auto files = palette_files();
  if (const auto found = files.find(id); found != files.end()) std::filesystem::remove(found->second);
}

}  // namespace flambeau::studio
