// What the page may ask for. The page holds the flames and their history; nothing here outlives a request but the
// preview's samples, an export, the shelf, the images, and the latest reels and sounds.

#include "studio/studio.hpp"

#include <fmt/format.h>

#include <chrono>

#include "flambeau/breed.hpp"
#include "flambeau/edit.hpp"
#include "flambeau/file.hpp"
#include "flambeau/formula.hpp"
#include "flambeau/system.hpp"
#include "studio/export.hpp"
#include "studio/files.hpp"
#include "studio/flame_json.hpp"
#include "studio/images.hpp"
#include "studio/page.hpp"
#include "studio/preview.hpp"
#include "studio/reel.hpp"
#include "studio/server.hpp"
#include "studio/shelf.hpp"

namespace flambeau::studio {
namespace {

constexpr int most_int = std::numeric_limits<int>::max(), longest_preview_side = 8192;

Reply as_json(const Json& json) { return {json.dump(-1, ' ', false, Json::error_handler_t::replace)}; }

/// Copying a value recurses, so its depth is bounded. The parser's callback could see to that, but with one it takes
/// time by the square of a list's length.
Json parse_request(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == ']' || c == '}')) --depth;
    if (!quoted && (c == '[' || c == '{') && ++depth > 32) throw Error("the request is nested too deeply");
  }
  return Json::parse(text);
}

Json json_of_entries(Images& images, const std::vector<Entry>& entries, const std::vector<std::string>& ids = {}) {
  Json all = Json::array();
  for (const Entry& entry : entries) {
    all.push_back({{"flame", entry.flame ? images.json_of(*entry.flame) : Json()},
                   {"id", ids.empty() ? "" : ids[all.size()]},
                   {"error", entry.error},
                   {"unsupported", entry.unsupported}});
  }
  return all;
}

Json json_of_info(const VariationInfo& info) {
  Json parameters = Json::array();
  for (const ParameterInfo& p : info.parameters) {
    parameters.push_back({{"name", p.name},
                          {"usual", p.default_value},
                          {"minimum", p.minimum},
                          {"maximum", p.maximum},
                          {"integer", p.integer}});
  }
  Json resources = Json::array();
  for (const auto& [name, text] : info.resources) resources.push_back({{"name", name}, {"usual", text}});
  return {{"name", info.name},
          {"description", info.description},
          {"family", info.family},
          {"parameters", parameters},
          {"resources", resources}};
}

std::string xml_of(const Images& images, const Json& flames) {
  std::vector<Flame> all;
  for (const Json& flame : flames) all.push_back(images.flame_of(flame));
  check_flames(all);
  // They leave their pack.
  for (Flame& flame : all) flame.original = {flame.original.dialect, flame.original.text};
  return to_xml(all).xml;
}

/// The request's flame, at the request's size.
Flame sized_flame(const Images& images, const Json& asked, int longest_side) {
  Flame flame = images.drawable_flame_of(asked.at("flame"));
  flame.resize(whole_of(asked, "width", 1, longest_side), whole_of(asked, "height", 1, longest_side));
  return flame;
}

std::string encoded(const Image& image, const std::string& type) {
  return encode(image, {.type = type, .jpeg_quality = 90});
}

Reply page_reply(const std::string& route) {
  const std::string name = route.empty() ? "index.html" : route, extension = std::filesystem::path(name).extension();
  const std::map<std::string, std::string> types{
      {".html", "text/html"}, {".js", "text/javascript"}, {".css", "text/css"}, {".svg", "image/svg+xml"}};
  const std::optional<std::string_view> text = page_file(name);
  if (!text || !types.contains(extension)) return {"There is no such page.", "text/plain", 404};
  return {std::string(*text), types.at(extension) + "; charset=utf-8"};
}

/// On one core, so that it neither waits for the preview nor compiles anything.
Reply thumbnail(const Images& images, const Json& asked) {
  constexpr double quality = 60;
  Flame flame = sized_flame(images, asked, 512);
  flame.validate();
  double density = 0;
  for (const Layer& layer : flame.layers) density += layer.density;
  flame.quality = std::min(flame.quality, quality / density / std::exp2(2 * flame.camera.zoom));
  flame.supersample = 1;
  flame.estimator.radius = std::min(flame.estimator.radius, 1.0);
  flame.estimator.minimum = 0;
  return {encoded(Renderer("cpu", 1).render(flame).image, "jpg"), "image/jpeg"};
}

Reply breed(Images& images, const Json& asked) {
  constexpr int width = 1920, height = 1080;
  const int seed = whole_of(asked, "seed", 0, most_int);
  const BreedOptions options{.tries = 12, .strength = asked.value("strength", BreedOptions().strength)};
  const Bred bred = asked.contains("flame") ? mutate(images.drawable_flame_of(asked.at("flame")), seed, options)
                                            : random_flame(seed, width, height, options);
  return as_json({{"flame", images.json_of(bred.flame)}, {"origin", bred.origin}});
}

/// Throws an Error that names it, unless a flame could use it.
Bytes checked_image(const Request& request) {
  Flame trial = blank_flame();
  trial.layers[0].palette.colors = {Color{}};
  trial.backdrop.image = request.name;
  Bytes& bytes = trial.images[request.name] = {request.body.begin(), request.body.end()};
  trial.validate();
  return std::move(bytes);
}

/// The layer that is left, with the flame's tracks.
Reply without_xform(const Json& asked) {
  Flame flame = flame_of(asked.at("flame"));
  const int layer = whole_of(asked, "layer", 0, static_cast<int>(flame.layers.size()) - 1);
  remove_xform(flame, layer, whole_of(asked, "xform", 0, most_int));
  const Json whole = json_of(flame);
  Json left = whole.at("layers").at(layer);
  left["tracks"] = whole.at("tracks");
  return as_json(left);
}

/// Only the finished picture is worth its `exact` pixels.
Reply preview_reply(const Preview::Frame& frame, bool exact) {
  return {encoded(frame.image, exact ? "png" : "jpg"),
          exact ? "image/png" : "image/jpeg",
          200,
          {{"Quality", fmt::format("{}", frame.quality)}, {"Recolorable", frame.is_recolorable ? "yes" : "no"}}};
}

/// As doubles, since JSON would take longer than working them out.
Reply curves(const Reel& reel, const Json& asked) {
  const int count = whole_of(asked, "count", 1, Timeline::most_frames);
  const std::vector<double> values =
      reel.curves(whole_of(asked, "flame", 0, most_int), count, whole_of(asked, "step", 1, most_int / count));
  return {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)}, "application/octet-stream"};
}

class Studio {
 public:
  explicit Studio(const Settings& settings)
      : file_(settings.file.empty() ? "" : std::filesystem::absolute(settings.file).lexically_normal()),
        images_(file_, settings.assets),
        preview_(settings.device, settings.threads),
        exporter_(settings.device, settings.threads) {
    if (!file_.empty() && (exists(file_) || !is_flame_xml(file_))) load(settings.file, {.assets = settings.assets});
  }

  Reply answer(const Request& request) {
    const std::string& route = request.route;
    if (request.method == "GET") return route == "api/exported" ? exported() : page_reply(route);
    if (route == "api/open") return open(request);
    if (route == "api/paste")
      return as_json(json_of_entries(images_, images_.parse_upload(request.body, request.name)));
    if (route == "api/palettes") return as_json(json_of_palettes(parse_palettes(request.body, request.name)));
    if (route == "api/add_image") return as_json(images_.add(checked_image(request)));
    if (route == "api/add_sound") return as_json(sounds_.add(request.body, request.name));
    if (route == "api/restore_image")
      return as_json(images_.add({request.body.begin(), request.body.end()}, request.name));

    const Json asked = parse_request(request.body);
    if (route == "api/start") return start();
    if (route == "api/preview") return preview(asked);
    if (route == "api/moment") return moment(asked);
    if (route == "api/layout") return as_json(reel_of(asked)->layout());
    if (route == "api/curves") return curves(*reel_of(asked), asked);
    if (route == "api/thumbnail") return thumbnail(images_, asked);
    if (route == "api/breed") return breed(images_, asked);
    if (route == "api/remove_xform") return without_xform(asked);
    if (route == "api/describe") return as_json(json_of_info(describe(variation_of(asked))));
    if (route == "api/xml") return as_json(xml_of(images_, asked.at("flames")));
    if (route == "api/save") return as_json(shelf_.save(asked));
    if (route == "api/image") {
      const Bytes bytes = images_.bytes_of(asked.at("id"));
      return {{bytes.begin(), bytes.end()}, "application/octet-stream"};
    }
    if (route == "api/shelve") {
      shelf_.add_flames(asked.at("flames"));
      return as_json(true);
    }
    if (route == "api/frame") {
      Flame flame = images_.drawable_flame_of(asked.at("flame"));
      auto_frame(flame);
      return as_json(images_.json_of(flame).at("camera"));
    }
    if (route == "api/export") {
      start_export(asked);
    } else if (route == "api/cancel") {
      exporter_.cancel();
    } else if (route != "api/status") {
      return {"There is no such request.", "text/plain", 404};
    }
    const Exporter::Status status = exporter_.status();
    return as_json(
        {{"state", status.state}, {"share", status.share}, {"path", status.path.string()}, {"error", status.error}});
  }

  /// Ends the process when a signal has asked for that, and leaves no part of an export behind.
  void heed_signals(const std::stop_token& stop) {
    try {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) os::check_signals();
    } catch (const os::Interrupted&) {
      exporter_.cancel_and_wait();
      os::die_of_signal();
    }
  }

 private:
  static Json json_of_palettes(const std::vector<NamedPalette>& palettes) {
    Json all = Json::array();
    for (const NamedPalette& palette : palettes)
      all.push_back({{"name", palette.name}, {"colors", json_of(palette.colors)}});
    return all;
  }

  Json shelved(const std::vector<Entry>& entries) {
    return json_of_entries(images_, entries, shelf_.add_entries(entries));
  }

  Reply open(const Request& request) {
    const Json entries = shelved(images_.parse_upload(request.body, request.name));
    shelf_.add_upload(request.name, std::string(request.body));
    return as_json(entries);
  }

  Reply start() {
    Json variations = Json::array();
    for (const VariationInfo& info : list_variations()) variations.push_back(json_of_info(info));
    std::vector<NamedPalette> palettes;
    for (const std::string& name : palette_names()) palettes.push_back({name, named_palette(name)});
    Json codecs;
    for (const std::string extension : {".mp4", ".webm", ".mov", ".gif"})
      codecs[extension] = codecs_for("video" + extension);
    Json start{{"device", preview_.device().id + ": " + preview_.device().description},
               {"quick_samples", preview_.quick_samples()},
               {"variations", variations},
               {"palettes", json_of_palettes(palettes)},
               {"schema", json_of_settings()},
               {"blank", images_.json_of(blank_flame())},
               {"blank_track", json_of(Track())},
               {"codecs", codecs},
               {"folder", std::filesystem::current_path().string()},
               {"path", file_.string()},
               {"writable", is_flame_xml(file_)},
               {"stamp", stamp_of(file_)},
               {"entries", Json::array()}};
    try {
      if (!stamp_of(file_).empty()) start["entries"] = shelved(images_.load_file());
    } catch (const Error& error) {
      start["entries"] = json_of_entries(images_, {{.error = error.what()}});
    }
    return as_json(start);
  }

  Reply preview(const Json& asked) {
    const Flame flame = sized_flame(images_, asked, longest_preview_side);
    const double quality = asked.at("quality").get<double>(), seconds = asked.value("seconds", 0.0);
    const std::optional frame = preview_.draw(flame, quality, seconds, asked.value("recolorable", false));
    return frame ? preview_reply(*frame, seconds > 0 && frame->quality >= flame.quality) : Reply{.status = 204};
  }

  /// The page sends a `reel` once, and after that only its `key`.
  Recent<Reel>::Held reel_of(const Json& asked) {
    if (!asked.contains("reel")) return reels_.at(asked.at("key"), "the studio no longer has these flames");
    auto reel = std::make_shared<const Reel>(asked.at("reel"), images_, sounds_);
    reels_.add(asked.at("key"), reel);
    return reel;
  }

  /// A frame as an export has it, motion blur included. Its `quality` is as if the flame had no `zoom`.
  Reply moment(const Json& asked) {
    const auto fitted = [&](Flame flame) {
      flame.resize(whole_of(asked, "width", 1, longest_preview_side),
                   whole_of(asked, "height", 1, longest_preview_side));
      flame.supersample = std::min(flame.supersample, whole_of(asked, "supersample", 1, most_int));
      flame.quality = std::min(flame.quality, asked.at("most_quality").get<double>());
      return flame;
    };
    const Recent<Reel>::Held reel = reel_of(asked);
    const int number = whole_of(asked, "frame", 0, Timeline::most_frames);
    const Flame flame = fitted(reel->timeline().frame(number));
    std::function<Flame(double)> motion = reel->timeline().motion(number);
    if (motion) motion = [&fitted, unfitted = motion](double later) { return fitted(unfitted(later)); };
    const bool hurries = !asked.value("sharp", false);
    const double quality = asked.at("quality").get<double>() / std::exp2(2 * flame.camera.zoom);
    const std::optional frame = preview_.draw(flame, motion, quality, hurries);
    if (!frame) return {.status = 204};
    Reply reply = preview_reply(*frame, !hurries && frame->quality >= flame.quality);
    reply.headers["Goal"] = fmt::format("{}", flame.quality);
    return reply;
  }

  /// A video of the `reel`; or a picture of its `frame`, or of a `flame`.
  void start_export(const Json& asked) {
    ExportJob job{.path = path_to_write(asked), .codec = asked.value("codec", "")};
    if (is_video(job.path) || asked.contains("frame")) {
      job.reel = reel_of(asked);
    } else {
      job.flame = sized_flame(images_, asked, most_int);
    }
    if (job.reel && !is_video(job.path)) {
      const int number = whole_of(asked, "frame", 0, Timeline::most_frames);
      job.flame = job.reel->timeline().frame(number);
      job.options.render.motion = job.reel->timeline().motion(number);
    }
    if (asked.value("deep", false)) job.options.depth = is_video(job.path) ? 10 : 16;
    job.options.transparent = asked.value("transparent", false);
    job.options.render.denoise = asked.value("denoise", false);
    job.options.embeds = asked.value("embeds", true);
    job.options.force = asked.value("replace", false);
    exporter_.start(std::move(job));
  }

  Reply exported() const {
    const Exporter::Status status = exporter_.status();
    if (status.state != "done") throw Error("nothing has been exported");
    return {.type = "application/octet-stream", .file = status.path};
  }

  const std::filesystem::path file_;
  Images images_;
  Sounds sounds_;
  Recent<Reel> reels_;
  Preview preview_;
  Exporter exporter_;
  Shelf shelf_{images_};
};

}  // namespace

void serve(const Settings& settings, const std::function<void(const std::string&)>& announce) {
  Studio studio(settings);
  Server server(settings.port, [&](const Request& request) { return studio.answer(request); });
  os::defer_signals();
  const std::jthread watcher([&](const std::stop_token& stop) { studio.heed_signals(stop); });
  announce(server.address());
  server.run();
}

}  // namespace flambeau::studio
