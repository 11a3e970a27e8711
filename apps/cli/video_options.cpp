#include "video_options.hpp"

#include "values.hpp"

namespace flambeau::cli {

std::vector<Option> with_video_options(std::vector<Option> others, std::string& codec, StreamOptions& stream) {
  others.insert(
      others.end(),
      {{"--codec", "NAME", "h264, hevc, av1, vp9 or prores (default: the usual one for OUT)",
        [&](Text v) { codec = read_name(v); }},
       {"--endless", "", "With -o -, play over and over until the reader leaves", [&](Text) { stream.endless = true; }},
       {"--unpaced", "", "With -o -, send frames as fast as they are rendered", [&](Text) { stream.paced = false; }}});
  return others;
}

}  // namespace flambeau::cli
