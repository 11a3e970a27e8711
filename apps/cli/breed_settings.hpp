#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "flambeau/breed.hpp"
#include "force.hpp"
#include "input.hpp"
#include "values.hpp"

namespace flambeau::cli {

/// The key of the text by which a picture is known for a contact sheet.
inline constexpr const char* sheet_key = "flambeau_sheet";

struct BreedSettings {
  /// In the order of the most files that each takes.
  enum class Action : std::uint8_t { random, mutate, cross };

  /// They set this object, which must outlive them.
  std::vector<Option> command_options();
  /// Throws an Error if the options do not go together, or an output cannot or must not be written.
  void check() const;
  std::filesystem::path sheet_path() const;

  std::optional<Action> action;
  std::array<Input, 2> inputs;
  int files = 0;
  std::optional<int> index, mate;

  int count = 16;
  std::uint64_t seed = 0;
  std::optional<Size> size;
  std::vector<Color> palette;
  BreedOptions options;

  std::filesystem::path output, sheet;
  Force force;
  bool no_sheet = false;
  Size thumbnail{320, 240};
  double quality = 100;
  std::string device = "auto";
  int threads = 0;
};

}  // namespace flambeau::cli
