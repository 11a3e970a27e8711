// The large picture, the small ones, and what the timeline shows.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <future>

#include "studio/preview.hpp"
#include "studio/thumbnail.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

constexpr int longest_preview_side = 8192;

/// From the top. Each but the last has whole blocks of a JPEG, so they decode to the pixels that one would.
std::vector<std::string> jpeg_strips(const Image& image, int most) {
  const int rows = ((image.height - 1) / (8 * most) + 1) * 8;
  const auto encode_from = [&](int top) {
    const int height = std::min(rows, image.height - top);
    const std::ptrdiff_t pitch = std::ssize(image.pixels) / image.height;
    const auto first = image.pixels.begin() + top * pitch;
    return encode({image.width, height, {first, first + height * pitch}}, {.type = "jpg", .jpeg_quality = 90});
  };
  std::vector<std::future<std::string>> others;
  for (int top = rows; top < image.height; top += rows)
    others.push_back(std::async(std::launch::async, encode_from, top));
  std::vector strips{encode_from(0)};
  for (std::future<std::string>& other : others) strips.push_back(other.get());
  return strips;
}

/// Only the finished picture is worth its `exact` pixels. Others may come in strips, one file after another, which
/// both sides then work on with several threads.
Reply preview_reply(const Preview::Frame& frame, bool exact, const Json& asked) {
  const int most = asked.contains("strips") ? whole_of(asked, "strips", 1, 16) : 1;
  const std::vector strips = exact ? std::vector{encode(frame.image, {.type = "png"})} : jpeg_strips(frame.image, most);
  std::string body;
  std::vector<std::size_t> ends;
  ends.reserve(strips.size());
  for (const std::string& strip : strips) ends.push_back(body.append(strip).size());
  return {std::move(body),
          exact ? "image/png" : "image/jpeg",
          200,
          {{"Quality", fmt::format("{}", frame.quality)},
           {"Recolorable", frame.is_recolorable ? "yes" : "no"},
           {"Strip-Ends", fmt::format("{}", fmt::join(ends, " "))}}};
}

/// As doubles, since JSON would take longer than working them out.
Reply curves(const Reel& reel, const Json& asked) {
  const int count = whole_of(asked, "count", 1, Timeline::most_frames);
  const std::vector<double> values =
      reel.curves(whole_of(asked, "flame", 0, most_int), count, whole_of(asked, "step", 1, most_int / count));
  return {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)}, "application/octet-stream"};
}

Reply still(Preview& preview, Workshop& shop, const Json& asked) {
  const RightOfWay::Claim claim(shop.right_of_way, asked.value("seconds", 0.0) == 0);
  const Flame flame = shop.sized_flame(asked, longest_preview_side);
  const auto began = std::chrono::steady_clock::now();
  const Preview::Order order{asked.at("quality").get<double>(), asked.value("seconds", 0.0),
                             asked.value("recolorable", false), asked.value("thin", false)};
  const std::optional frame = preview.draw(flame, order);
  if (!frame) return {.status = 204};
  Reply reply = preview_reply(*frame, order.seconds > 0 && frame->quality >= flame.quality, asked);
  reply.headers["Landed"] = fmt::format("{}", frame->landed);
  reply.headers["Seconds"] =
      fmt::format("{}", std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  return reply;
}

/// A frame as an export has it, motion blur included. Its `quality` is as if the flame had no `zoom`.
Reply moment(Preview& preview, Workshop& shop, const Json& asked) {
  const RightOfWay::Claim claim(shop.right_of_way, !asked.value("sharp", false));
  const auto fitted = [&](Flame flame) {
    flame.resize(whole_of(asked, "width", 1, longest_preview_side), whole_of(asked, "height", 1, longest_preview_side));
    flame.supersample = std::min(flame.supersample, whole_of(asked, "supersample", 1, most_int));
    flame.quality = std::min(flame.quality, asked.at("most_quality").get<double>());
    return flame;
  };
  const Recent<Reel>::Held reel = shop.reel_of(asked);
  const int number = whole_of(asked, "frame", 0, Timeline::most_frames);
  const Flame flame = fitted(reel->timeline().frame(number));
  std::function<Flame(double)> motion = reel->timeline().motion(number);
  if (motion) motion = [&fitted, unfitted = motion](double later) { return fitted(unfitted(later)); };
  const bool hurries = !asked.value("sharp", false);
  const double quality = asked.at("quality").get<double>() / std::exp2(2 * flame.camera.zoom);
  const std::optional frame = preview.draw(flame, motion, quality, hurries);
  if (!frame) return {.status = 204};
  Reply reply = preview_reply(*frame, !hurries && frame->quality >= flame.quality, asked);
  reply.headers["Goal"] = fmt::format("{}", flame.quality);
  return reply;
}

}  // namespace

void add_preview_routes(Routes& routes, Workshop& shop) {
  const auto preview = std::make_shared<Preview>(shop.settings.device, shop.settings.threads);
  shop.start["device"] = preview->device().id + ": " + preview->device().description;
  shop.start["advice"] = shop.settings.device == "auto" ? advice_on(preview->device()) : "";
  shop.start["quick_samples"] = preview->quick_samples();
  routes.add("preview", [&, preview](const Json& asked) { return still(*preview, shop, asked); });
  routes.add("moment", [&, preview](const Json& asked) { return moment(*preview, shop, asked); });
  routes.add("expose", [&, preview](const Json& asked) {
    return as_json(
        preview->best_brightness(shop.sized_flame(asked, longest_preview_side), asked.at("quality").get<double>()));
  });
  routes.add("layout", [&](const Json& asked) { return as_json(shop.reel_of(asked)->layout()); });
  routes.add("curves", [&](const Json& asked) { return curves(*shop.reel_of(asked), asked); });
  routes.add("thumbnail", [&](const Json& asked) {
    return Reply{thumbnail(shop.sized_flame(asked, 512)), "image/jpeg"};
  });
  routes.add_upload("add_sound",
                    [&](const Request& request) { return as_json(shop.sounds.add(request.body, request.name)); });
}

}  // namespace flambeau::studio
