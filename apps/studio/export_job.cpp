#include "studio/export_job.hpp"

#include <fmt/format.h>

#include "flambeau/system.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio::queue {
namespace {

constexpr const char* request_name = "request.json";

std::vector<std::reference_wrapper<Json>> flames_in(Json& asked) {
  if (!asked.contains("reel")) return {asked.at("flame")};
  Json& flames = asked.at("reel").at("flames");
  return {flames.begin(), flames.end()};
}

/// A job's request, and the images that it names.
class Parcel {
 public:
  explicit Parcel(std::filesystem::path folder)
      : asked(Json::parse(os::contents_of(folder / request_name), nullptr, false)), folder_(std::move(folder)) {
    if (!asked.contains("sizes")) refuse(request_name);
    for (const auto& [name, size] : asked.at("sizes").items()) {
      if (name == sound_name) continue;
      const std::string content = file(name);
      images.add({content.begin(), content.end()}, name);
    }
  }

  std::string file(const std::string& name) const {
    std::string content = os::contents_of(folder_ / name);
    if (asked.at("sizes").at(name) != content.size()) refuse(name);
    return content;
  }

  Json asked;
  Images images{{}};

 private:
  [[noreturn]] void refuse(const std::string& name) const {
    throw Error(fmt::format("the job's file \"{}\" is damaged; export the flame again", (folder_ / name).string()));
  }

  std::filesystem::path folder_;
};

}  // namespace

Job::Job(const Json& asked, bool is_video, const Images& images, const Sounds& sounds)
    : codec(asked.value("codec", "")) {
  Json finer = asked;
  for (Json& each : flames_in(finer)) {
    for (const char* setting : {"quality", "supersample"}) {
      if (asked.contains(setting)) each[setting] = asked.at(setting);
    }
  }
  if (is_video || asked.contains("reel")) {
    reel = std::make_unique<const Reel>(finer.at("reel"), images, sounds);
    const int number = is_video ? 0 : whole_of(asked, "frame", 0, Timeline::most_frames);
    flame = reel->timeline().frame(number);
    if (!is_video) options.render.motion = reel->timeline().motion(number);
  } else {
    flame = images.drawable_flame_of(finer.at("flame"));
    flame.resize(whole_of(asked, "width", 1, most_int), whole_of(asked, "height", 1, most_int));
  }
  if (asked.value("deep", false)) options.depth = is_video ? 10 : 16;
  options.transparent = asked.value("transparent", false);
  options.render.denoise = asked.value("denoise", false);
  options.embeds = asked.value("embeds", true);
  options.save.dpi = asked.value("dpi", 0.0);
  options.names.skip_existing = "Retry";
  // The queue itself sees to what may be replaced.
  options.force = true;
}

MovieOptions Job::movie_options(const std::string& device, int threads) const {
  return {.job = options, .device = device, .threads = threads, .codec = codec};
}

Files pack(Json asked, const Images& images, const Sounds& sounds) {
  Files files;
  for (Json& flame : flames_in(asked)) {
    for (const auto& [name, bytes] : images.drawable_flame_of(flame).images) {
      const std::string content(bytes.begin(), bytes.end()), id = "image-" + id_of(content);
      files[id] = content;
      flame["image_ids"][name] = id;
    }
  }
  if (const std::string sound = asked.value("/reel/sound"_json_pointer, ""); !sound.empty())
    files[sound_name] = sounds.content_of(sound);
  Json& sizes = asked["sizes"] = Json::object();
  for (const auto& [name, content] : files) sizes[name] = content.size();
  files[request_name] = asked.dump();
  return files;
}

Job unpack(const std::filesystem::path& folder, bool is_video) {
  Parcel parcel(folder);
  Sounds sounds;
  if (parcel.asked.at("sizes").contains(sound_name))
    parcel.asked["reel"]["sound"] = sounds.add(parcel.file(sound_name), "the job's sound").at("id");
  return {parcel.asked, is_video, parcel.images, sounds};
}

Json unpack_flames(const std::filesystem::path& folder, Images& images) {
  Parcel parcel(folder);
  Json flames = Json::array();
  for (const Json& flame : flames_in(parcel.asked)) flames.push_back(images.json_of(parcel.images.flame_of(flame)));
  return flames;
}

}  // namespace flambeau::studio::queue
