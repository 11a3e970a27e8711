#pragma once

#include <string>
#include <string_view>

#include "flambeau/sound.hpp"
#include "studio/flame_json.hpp"
#include "studio/recent.hpp"

namespace flambeau::studio {

/// The latest sounds that came through the browser, decoded. No file of theirs is left here.
class Sounds {
 public:
  /// Gives its `id`, which follows from the bytes, its `seconds`, and a `waveform` from 0 to 255. Throws an Error that
  /// calls it `name`, if it cannot be decoded.
  Json add(std::string_view content, const std::string& name);
  Sound at(const std::string& id) const;
  /// The file as it came.
  std::string content_of(const std::string& id) const;

 private:
  struct Recording {
    Sound sound;
    std::string content;
  };
  Recent<Recording>::Held recording(const std::string& id) const;

  Recent<Recording> recent_;
};

}  // namespace flambeau::studio
