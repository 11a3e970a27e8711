#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "flambeau/batch.hpp"
#include "force.hpp"
#include "input.hpp"
#include "values.hpp"

namespace flambeau::cli {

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

  BatchOptions batch;

  std::filesystem::path output, sheet;
  Force force;
  bool no_sheet = false;
  SheetOptions thumbnails;
  std::string device = "auto";
};

}  // namespace flambeau::cli
