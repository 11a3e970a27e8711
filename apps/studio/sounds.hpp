#pragma once

#include <string>
#include <string_view>

#include "flambeau/sound.hpp"
#include "studio/flame_json.hpp"
#include "studio/recent.hpp"

namespace flambeau::studio {

/// The latest sounds that came through the browser, decoded. No file of theirs is left.
class Sounds {
 public:
  /// Gives its `id`, which follows from the bytes, its `seconds`, and a `waveform` from 0 to 255. Throws an Error that
  /// calls it `name`, if it cannot be decoded.
  Json add(std::string_view content, const std::string& name);
  Sound at(const std::string& id) const;

 private:
  Recent<Sound> recent_;
};

}  // namespace flambeau::studio
