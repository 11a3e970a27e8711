#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "command.hpp"
#include "flambeau/sound.hpp"

namespace flambeau::cli {

/// `--audio` and `--react`.
class SoundOptions {
 public:
  /// `others`, and options that set this object, which must outlive them.
  std::vector<Option> with_options(std::vector<Option> others);
  /// Why these options cannot go together, if they cannot.
  std::string conflict() const;

  const std::vector<Track>& reactions() const { return reactions_; }
  bool has_audio() const { return !path_.empty(); }
  std::optional<Sound> load() const;
  /// Whether the flame follows sound, and there is none.
  bool is_missed_by(const Flame& flame) const;
  /// Throws an Error if `output` is the sound's file.
  void protect_from(const std::filesystem::path& output) const;

 private:
  std::filesystem::path path_;
  std::vector<Track> reactions_;
};

}  // namespace flambeau::cli
