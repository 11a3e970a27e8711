#pragma once

// Which flames `animate` and `render --at` take, and how they move.

#include <optional>
#include <string>
#include <vector>

#include "flambeau/timeline.hpp"
#include "flame_options.hpp"
#include "input.hpp"
#include "picture_options.hpp"
#include "sound_options.hpp"

namespace flambeau::cli {

class TimelineOptions {
 public:
  /// The flames to animate, and what the command line says in place of their file.
  struct Source {
    const Input& input;
    std::optional<int> index;
    const PictureOptions& picture;
    const FlameOptions& flame;
  };

  /// `others`, and options that set this object, which must outlive them.
  std::vector<Option> with_options(std::vector<Option> others);
  /// The name of one of them that was given, if any was.
  const std::string& given() const { return given_; }
  const SoundOptions& sound() const { return sound_; }
  bool has_length() const { return length_.frames != 0 || length_.seconds != 0 || sound_.has_audio(); }
  /// Why they cannot go together, if they cannot.
  std::string conflict(std::optional<int> index) const;

  /// `warns` is false on the ranks that would only repeat the first. One moment can do without a length.
  Timeline plan(const Source& source, bool warns, bool needs_length) const;

 private:
  std::vector<Flame> read_keys(const Source& source, bool warns) const;
  Animation animation_of(const std::string& name, std::vector<Flame> keys) const;

  bool loop_ = false, sequence_ = false;
  std::optional<int> loops_;
  SequenceOptions transitions_;
  Length length_;
  std::optional<double> fps_;
  std::vector<Track> curves_;
  SoundOptions sound_;
  std::string given_;
};

}  // namespace flambeau::cli
