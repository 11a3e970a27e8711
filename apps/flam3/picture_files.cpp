#include "picture_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "environment.hpp"
#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "flambeau/replace.hpp"
#include "pixels.hpp"

namespace flambeau::cli::flam3 {

PictureFiles::PictureFiles()
    : out_(text("out")),
      prefix_(text("prefix").value_or("")),
      options_{.type = text("format").value_or("png"),
               .jpeg_quality = std::clamp(whole("jpeg", 75), 1, 100),
               .threads = std::max(whole("nthreads", 0), 0)},
      shows_palette_(is_set("insert_palette")) {
  const std::string& type = options_.type;
  const bool png = type == "png";
  if (!png && type != "jpg" && type != "ppm") throw Error("format is " + type + "; it can be png, jpg or ppm");
  const int bits = whole("bpc", 8);
  if (bits != 8 && bits != 16) throw Error(fmt::format("bpc must be 8 or 16, not {}", bits));
  if (bits == 16 && !png) throw Error("bpc=16 needs format=png, not " + type);
  const bool transparent = whole("transparency", 0) != 0;
  if (transparent && !png) warn("transparency needs format=png, and is ignored");
  format_ = {bits == 8 ? Depth::eight : Depth::sixteen, png && transparent};

  has_text_ = type != "ppm" && whole(png ? "enable_png_comments" : "enable_jpeg_comments", 1) == 1;
  // Points that escape are not counted, so their rate is left blank.
  text_ = {{"flam3_version", std::string(version)}, {"flam3_error_rate", ""}};
  for (const auto& [key, variable] : {std::pair{"flam3_nickname", "nick"}, {"flam3_url", "url"}, {"flam3_id", "id"}}) {
    if (png || is_set(variable)) text_[key] = text(variable).value_or("");
  }
}

std::string PictureFiles::name(int number, const std::string& stem) const {
  return out_.value_or(
      fmt::format("{}.{}", stem.empty() ? fmt::format("{}{:05}", prefix_, number) : stem, options_.type));
}

void PictureFiles::check(const std::string& name, const Flame& flame, const Input& source) const {
  source.protect_from(name);
  options_.type == "ppm" ? check_writable(name) : check_savable(name, format_, options_, flame.width, flame.height);
  if (out_) return;
  // Scripts count on one run's 00000.png replacing the last one's, whatever its flame.
  try {
    is_set("prefix") ? check_replaceable(name, FileKind::picture)
                     : check_replaceable(name, "flam3_version", !has_text_);
  } catch (const Occupied& refusal) {
    throw Error(refusal.what() + std::string("; remove it, or choose another name with out or prefix"));
  }
}

void PictureFiles::save(Picture picture, Flame flame, std::string name) {
  finish();
  pending_ = std::async(std::launch::async, [this, picture = std::move(picture), flame = std::move(flame),
                                             name = std::move(name)]() mutable { write(picture, flame, name); });
}

void PictureFiles::finish() {
  if (pending_.valid()) pending_.get();
}

void PictureFiles::write(Picture& picture, const Flame& flame, const std::string& name) const {
  Image& image = picture.image;
  if (shows_palette_) paint_palette(image, flame.layers.front().palette.colors);
  if (options_.type == "ppm") {
    const std::string header = fmt::format("P6\n{} {}\n255\n", image.width, image.height);
    const std::string_view pixels(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size());
    write_file(name, std::array{std::string_view(header), pixels});
    return;
  }
  if (options_.type == "png") add_alpha(image);
  if (has_text_) {
    image.text = text_;
    image.text["flam3_samples"] = fmt::format("{:g}", picture.samples);
    image.text["flam3_time"] = fmt::format("{:.0f}", picture.seconds);
    image.text.merge(picture_text(flame, [&](const Flame& shared) {
      Markup genome(shared);
      return genome.lost().empty() ? printer_.text_of(std::move(genome)) : "";
    }));
  }
  flambeau::save(image, name, options_);
}

}  // namespace flambeau::cli::flam3
