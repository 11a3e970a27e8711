#include "palette_option.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "flambeau/breed.hpp"
#include "flambeau/error.hpp"
#include "flambeau/palette.hpp"
#include "input.hpp"
#include "values.hpp"

namespace flambeau::cli {
namespace {

/// A path and a name may both hold colons, so the file is the longest start that exists.
std::pair<std::string, std::string> split_palette(const std::string& text) {
  std::error_code ignored;
  for (std::size_t end = text.size(); end != std::string::npos && end > 0; end = text.rfind(':', end - 1)) {
    if (std::filesystem::exists(text.substr(0, end), ignored))
      return {text.substr(0, end), text.substr(std::min(end + 1, text.size()))};
  }
  return {text.substr(0, text.rfind(':')), ""};
}

}  // namespace

Option PaletteOption::option() {
  return {"--palette", "FILE[:NAME]",
          "Take the colours from a photograph, a .ugr, .ggr, .map or flam3 palette file, or a built-in palette such as "
          "dusk",
          [this](Text v) { text_ = read_name(v); }};
}

std::vector<Color> PaletteOption::colors() const {
  if (text_.empty()) return {};
  if (holds_picture(text_)) return palette_from_picture(text_);
  std::error_code ignored;
  const bool is_file = std::filesystem::exists(text_, ignored) && !std::filesystem::is_directory(text_, ignored);
  if (!is_file && text_.find_first_of("./:") == std::string::npos) {
    try {
      return named_palette(text_);
    } catch (const Error& error) {
      throw Error(fmt::format("there is no file \"{}\", and {}", text_, error.what()));
    }
  }
  const auto [file, name] = split_palette(text_);
  return load_palette(file, name);
}

void PaletteOption::protect_from(const std::filesystem::path& output) const {
  protect(split_palette(text_).first, "palette", output);
}

}  // namespace flambeau::cli
