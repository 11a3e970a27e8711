#include "studio/library_pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <set>

#include "flambeau/assets.hpp"
#include "flambeau/error.hpp"
#include "flambeau/printable.hpp"
#include "studio/files.hpp"
#include "studio/routes.hpp"
#include "studio/thumbnail.hpp"

namespace flambeau::studio {

std::filesystem::path LibraryPictures::file_of(const Card& card, int width) const {
  return folder_ / fmt::format("{}_{}.jpg", card.look, width);
}

std::string LibraryPictures::kept(const Wanted& wanted, int width) const {
  const std::optional<std::size_t> place = wanted.pack ? wanted.pack->place_of(wanted.print) : std::nullopt;
  return folder_.empty() || !place ? "" : bytes_in(file_of(wanted.pack->cards[*place], width));
}

std::shared_ptr<const OpenPack> LibraryPictures::open(const std::filesystem::path& path) {
  constexpr std::size_t most = 4;
  const std::scoped_lock lock(mutex_);
  const auto is_it = [&](const auto& each) { return each->pack.path == path; };
  const auto known = std::ranges::find_if(recent_, is_it);
  const bool is_current = known != recent_.end() && (*known)->pack.is_current();
  auto found = is_current ? *known : std::make_shared<const OpenPack>(open_pack(path, assets_));
  recent_.remove_if(is_it);
  recent_.push_front(found);
  if (recent_.size() > most) recent_.pop_back();
  return found;
}

std::string LibraryPictures::draw(const Wanted& wanted, int width) {
  const std::shared_ptr<const OpenPack> now = wanted.pack ? open(wanted.pack->path) : nullptr;
  const std::optional<std::size_t> place = now ? now->pack.place_of(wanted.print) : std::nullopt;
  if (!place) throw Error("its file has changed");
  const Entry& entry = now->entries[*place];
  if (!entry.flame) throw Error(entry.error);
  Flame flame = *entry.flame;
  load_images(flame, asset_folders(now->pack.path, assets_));
  const double fit = width * std::min(1.0 / flame.width, 2.0 / 3 / flame.height);
  const auto fitted = [fit](int side) { return std::max(static_cast<int>(std::lround(side * fit)), 1); };
  // It may have as many samples as the whole picture, whose quality is often only a preview's.
  flame.quality /= std::min(fit * fit, 1.0);
  flame.resize(fitted(flame.width), fitted(flame.height));
  std::string picture = thumbnail(std::move(flame));
  if (!folder_.empty()) write_cache(file_of(now->pack.cards[*place], width), picture);
  return picture;
}

std::string LibraryPictures::batch(const std::vector<Wanted>& wanted, int width, bool draws) {
  Json sizes = Json::array();
  std::string jpegs;
  for (const Wanted& each : wanted) {
    const std::string jpeg = kept(each, width);
    sizes.push_back(jpeg.size());
    jpegs += jpeg;
  }
  // Half of the cores are left to the preview.
  const std::size_t at_once = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U);
  std::vector<std::future<std::string>> drawings;
  for (std::size_t i = 0; draws && jpegs.empty() && i < std::min(at_once, wanted.size()); ++i)
    drawings.push_back(std::async(std::launch::async, [&, i] { return draw(wanted[i], width); }));
  for (std::size_t i = 0; i < drawings.size(); ++i) {
    try {
      const std::string jpeg = drawings[i].get();
      sizes[i] = jpeg.size();
      jpegs += jpeg;
    } catch (const std::exception& error) {
      sizes[i] = describe(error);
    }
  }
  return as_json(sizes).body + '\n' + jpegs;
}

void LibraryPictures::keep_only(const Packs& packs) const {
  std::set<std::string> looks;
  for (const auto& [id, pack] : packs) {
    for (const Card& card : pack->cards) looks.insert(card.look);
  }
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::string name = file.path().filename().string();
    if (name.ends_with(".jpg") && !looks.contains(name.substr(0, name.find('_')))) remove(file.path(), ignored);
  }
}

}  // namespace flambeau::studio
