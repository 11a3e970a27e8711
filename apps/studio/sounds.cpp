#include "studio/sounds.hpp"

#include <cmath>

#include "flambeau/unnamed_file.hpp"
#include "studio/images.hpp"

namespace flambeau::studio {
namespace {

Sound decoded(std::string_view content, const std::string& name) {
  const os::UnnamedFile file(content);
  const std::string path = file.path().string();
  try {
    return Sound(path);
  } catch (const Error& error) {
    std::string message = error.what();
    for (std::size_t at = 0; (at = message.find(path, at)) != std::string::npos; at += name.size())
      message.replace(at, path.size(), name);
    throw Error(message);
  }
}

}  // namespace

Json Sounds::add(std::string_view content, const std::string& name) {
  constexpr int columns = 16384, steps = 255;
  const Sound sound = decoded(content, name);
  const std::string id = id_of(content);
  recent_.add(id, std::make_shared<const Recording>(Recording{sound, std::string(content)}));
  Json waveform = Json::array();
  for (const float peak : sound.waveform(columns)) waveform.push_back(std::lround(steps * peak));
  return {{"id", id}, {"seconds", sound.seconds()}, {"waveform", waveform}};
}

Sound Sounds::at(const std::string& id) const { return recording(id)->sound; }

std::string Sounds::content_of(const std::string& id) const { return recording(id)->content; }

Recent<Sounds::Recording>::Held Sounds::recording(const std::string& id) const {
  return recent_.at(id, "the studio no longer has the sound; choose it again");
}

}  // namespace flambeau::studio
