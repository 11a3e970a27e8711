#include "studio/library_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include "flambeau/printable.hpp"
#include "studio/files.hpp"
#include "studio/images.hpp"

namespace flambeau::studio {

namespace fs = std::filesystem;

bool lies_within(const fs::path& path, const fs::path& folder) {
  const auto &inner = path.native(), &outer = folder.native();
  return inner.starts_with(outer) && (inner.size() == outer.size() || outer.back() == fs::path::preferred_separator ||
                                      inner[outer.size()] == fs::path::preferred_separator);
}

LibraryIndex::LibraryIndex(fs::path file, Paths assets, std::function<void(const Packs&)> scanned)
    : file_(std::move(file)),
      assets_(std::move(assets)),
      scanned_(std::move(scanned)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void LibraryIndex::cover(const Paths& folders, bool again) {
  const std::scoped_lock lock(mutex_);
  if (folders_ == folders && !again) return;
  if (!folders_ && !file_.empty()) packs_ = packs_from_bytes(bytes_in(file_));
  if (folders_ != folders) {
    folders_ = folders;
    is_stale_ = true;
    ++progress_.revision;
    drop_if([&](const Pack& pack) {
      return std::ranges::none_of(folders, [&](const fs::path& folder) { return lies_within(pack.path, folder); });
    });
  }
  is_wanted_ = progress_.is_busy = true;
  wake_.notify_one();
}

LibraryIndex::Progress LibraryIndex::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

Packs LibraryIndex::packs() const {
  const std::scoped_lock lock(mutex_);
  return packs_;
}

std::shared_ptr<const Pack> LibraryIndex::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = packs_.find(id);
  return found == packs_.end() ? nullptr : found->second;
}

void LibraryIndex::drop_if(const std::function<bool(const Pack&)>& is_gone) {
  if (std::erase_if(packs_, [&](const auto& each) { return is_gone(*each.second); }) == 0) return;
  ++progress_.revision;
  is_kept_ = false;
}

void LibraryIndex::work(const std::stop_token& stop) {
  const std::stop_callback give_up(stop, [this] { is_stale_ = true; });
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return is_wanted_; }) && !stop.stop_requested()) {
    const Paths folders = folders_.value_or(Paths());
    is_wanted_ = is_stale_ = false;
    lock.unlock();
    try {
      scan(folders);
      lock.lock();
    } catch (const std::exception& error) {
      lock.lock();
      progress_.notice = describe(error);
    }
    progress_.is_busy = is_wanted_;
    progress_.read = progress_.files = 0;
  }
}

/// Links to folders are not followed: they may loop, or lead to what the user never chose.
LibraryIndex::Paths LibraryIndex::files_in(Paths folders, std::string& notice) {
  constexpr std::size_t most_names = 1'000'000;
  std::set<fs::path::string_type> files;
  std::size_t names = 0;
  while (!folders.empty() && names < most_names && !is_stale_) {
    const fs::path folder = std::move(folders.back());
    folders.pop_back();
    std::error_code fault, ignored;
    for (fs::directory_iterator each(folder, fault); each != fs::directory_iterator() && ++names < most_names;
         each.increment(fault)) {
      const fs::path& path = each->path();
      if (path.filename().native().front() == '.') continue;
      if (!each->is_symlink(ignored) && each->is_directory(ignored)) {
        folders.push_back(path);
      } else if (may_be_pack(path) && each->is_regular_file(ignored)) {
        files.insert(path.native());
      }
    }
    if (fault) notice = fmt::format("\"{}\" cannot be read: {}.", printable(folder.string()), fault.message());
    const std::scoped_lock lock(mutex_);
    progress_.files = files.size();
  }
  if (names >= most_names) notice = "These folders hold over a million files, and the rest are left out.";
  return {files.begin(), files.end()};
}

void LibraryIndex::scan(const Paths& folders) {
  constexpr std::size_t most_cards = 100'000;
  constexpr std::chrono::seconds between_keeps(15);
  auto kept = std::chrono::steady_clock::now();
  std::string notice;
  std::set<const Pack*> found;
  std::size_t cards = 0;
  for (const fs::path& path : files_in(folders, notice)) {
    const std::string id = id_of(path.string());
    std::shared_ptr<const Pack> pack = find(id);
    const bool is_known = pack && pack->is_current(), had_cards = pack && !pack->cards.empty();
    if (!is_known) pack = std::make_shared<const Pack>(open_pack(path, assets_).pack);
    cards += pack->cards.size();
    if (cards > most_cards) {
      notice = fmt::format("The library holds at most {} flames, and the rest are left out.", most_cards);
      break;
    }
    found.insert(pack.get());
    std::unique_lock lock(mutex_);
    if (is_stale_) return;
    ++progress_.read;
    if (is_known) continue;
    if (had_cards || !pack->cards.empty()) ++progress_.revision;
    packs_[id] = pack;
    is_kept_ = false;
    lock.unlock();
    if (std::chrono::steady_clock::now() - kept < between_keeps) continue;
    keep();
    kept = std::chrono::steady_clock::now();
  }
  std::unique_lock lock(mutex_);
  if (is_stale_) return;
  drop_if([&](const Pack& pack) { return !found.contains(&pack); });
  progress_.notice = notice;
  if (is_kept_) return;
  lock.unlock();
  keep();
  scanned_(packs());
}

void LibraryIndex::keep() {
  std::unique_lock lock(mutex_);
  is_kept_ = true;
  lock.unlock();
  if (!file_.empty()) write_cache(file_, bytes_of_packs(packs()));
}

}  // namespace flambeau::studio
