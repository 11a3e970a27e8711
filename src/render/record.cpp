#include "render/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "flambeau/file.hpp"
#include "flame/panorama.hpp"
#include "format/text.hpp"
#include "media/spherical.hpp"

namespace flambeau {
namespace render {
namespace {

constexpr const char *settings_key = "flambeau_job", *digests_key = "flambeau_digests";
constexpr auto depth_names = std::to_array<std::string_view>({"8", "16", "half", "float"});

std::string checksum_of(std::string_view text) {
  return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::string digest_of(const PictureJob& job) {
  std::vector<Flame> moments{job.flame};
  if (job.options.motion) {
    for (const double side : {-0.5, 0.5}) moments.push_back(job.options.motion(side * job.flame.shutter.width));
  }
  for (Flame& moment : moments) {
    moment = shareable(std::move(moment));
    // It is one of the settings, and may be raised.
    moment.quality = std::numeric_limits<double>::min();
  }
  return checksum_of(to_xml(moments, "flambeau").xml);
}

}  // namespace

Record::Record(const PictureJob& job)
    : digest_(digest_of(job)), series_(job.series.empty() ? "" : checksum_of(job.series)) {
  const RenderOptions& options = job.options;
  const auto set_if = [&](bool wanted, const char* name, double value) {
    if (wanted) settings_[name] = fmt::format("{:g}", value);
  };
  const bool is_float = options.format.depth == Depth::linear && !job.save.half;
  settings_["size"] = fmt::format("{}x{}", job.flame.width, job.flame.height);
  settings_["depth"] = depth_names[static_cast<int>(options.format.depth) + (is_float ? 1 : 0)];
  if (const std::optional<Region>& crop = options.crop) {
    settings_["crop"] = fmt::format("{},{},{},{}", crop->x, crop->y, crop->width, crop->height);
  }
  if (!job.developed) settings_["seed"] = std::to_string(options.seed);
  if (options.precision != Precision::automatic) {
    settings_["precision"] = options.precision == Precision::single ? "single" : "double";
  }
  if (options.steer != Steer::automatic) settings_["steer"] = options.steer == Steer::on ? "on" : "off";
  set_if(true, "quality", job.flame.quality);
  set_if(options.format.alpha, "transparent", 1);
  set_if(options.denoise, "denoise", 1);
  set_if(options.y_up, "y-up", 1);
  set_if(options.seconds > 0, "time", options.seconds);
  set_if(options.noise > 0, "noise", options.noise);
  set_if(job.save.dpi > 0, "dpi", job.save.dpi);
  set_if(job.save.jpeg_quality != SaveOptions().jpeg_quality, "jpeg-quality", job.save.jpeg_quality);
  set_if(job.embeds, "flame", 1);
}

std::optional<Record> Record::in(const std::map<std::string, std::string>& text) {
  if (!text.contains(settings_key) || !text.contains(digests_key)) return std::nullopt;
  Record record;
  for (const std::string_view word : format::split_words(text.at(settings_key))) {
    // Messages repeat these.
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789=,.+-") != word.npos) return std::nullopt;
    record.settings_.emplace(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  }
  const std::vector<std::string_view> digests = format::split_words(text.at(digests_key));
  if (digests.empty()) return std::nullopt;
  record.digest_ = digests.front();
  if (digests.size() == 2) record.series_ = digests.back();
  return record;
}

std::map<std::string, std::string> Record::text() const {
  std::vector<std::string> words;
  words.reserve(settings_.size());
  for (const auto& entry : settings_) words.push_back(setting(entry.first));
  return {{settings_key, fmt::format("{}", fmt::join(words, " "))},
          {digests_key, series_.empty() ? digest_ : digest_ + ' ' + series_}};
}

std::string Record::setting(const std::string& name) const {
  return settings_.contains(name) ? name + "=" + settings_.at(name) : "no " + name;
}

double Record::number(const std::string& name) const {
  return settings_.contains(name) ? format::to_number(settings_.at(name)).value_or(0) : 0;
}

int Record::depth_rank() const {
  const auto is_own = [&](std::string_view name) { return setting("depth").ends_with(name); };
  return static_cast<int>(std::ranges::find_if(depth_names, is_own) - depth_names.begin());
}

bool Record::stops_no_later_than(const Record& other) const {
  const bool by_time = other.number("time") == 0 || (number("time") > 0 && number("time") <= other.number("time"));
  return by_time && number("noise") >= other.number("noise");
}

std::string Record::difference_from(const Record& other) const {
  for (const Record* record : {this, &other}) {
    for (const auto& [name, value] : record->settings_) {
      if (setting(name) != other.setting(name)) {
        return fmt::format("it has {}, and this job has {}", setting(name), other.setting(name));
      }
    }
  }
  return digest_ == other.digest_ ? "" : "it shows another flame, or one that has other settings or moves otherwise";
}

std::string Record::loss_to(const PictureJob& job) const {
  const Record next(job);
  const auto lost = [&](const std::string& name) {
    return fmt::format("it has {}, and the new picture would have {}", setting(name), next.setting(name));
  };
  if (!series_.empty() && series_ == next.series_) return "";
  if (setting("size") != next.setting("size")) return lost("size");
  // Another seed gives only other grain.
  const bool knows_samples = settings_.contains("seed") && !job.developed;
  if ((knows_samples || job.options.crop) && setting("crop") != next.setting("crop")) return lost("crop");
  if (knows_samples && setting("y-up") != next.setting("y-up")) return lost("y-up");
  if (digest_ != next.digest_) return "it shows another flame, or one with other settings";
  if (depth_rank() > next.depth_rank()) return lost("depth");
  if (number("transparent") > next.number("transparent")) return lost("transparent");

  constexpr double rounding = 1.00001;
  const auto reaches = [&](double quality) { return rounding * quality >= number("quality"); };
  if (reaches(job.resumed_quality)) return "";
  if (!reaches(job.flame.quality)) return lost("quality");
  return stops_no_later_than(next) ? "" : fmt::format("it has {}, which this job may not reach", setting("quality"));
}

}  // namespace render

std::map<std::string, std::string> picture_text(const PictureJob& job) {
  std::map<std::string, std::string> text = render::Record(job).text();
  if (job.embeds) text.merge(picture_text(job.flame));
  if (shows_whole_sphere(job.flame, job.options.crop))
    text.emplace(media::xmp_key, media::spherical_xmp(job.flame.width, job.flame.height));
  return text;
}

}  // namespace flambeau
