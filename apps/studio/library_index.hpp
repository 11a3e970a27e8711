#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "studio/pack.hpp"

namespace flambeau::studio {

/// The packs in some folders. A thread of its own reads those that have changed. Any thread may use it.
class LibraryIndex {
 public:
  struct Progress {
    bool is_busy = false;
    std::size_t read = 0, files = 0;  ///< While it is still looking for files, none are read.
    std::string notice{};             ///< What has been left out, and why.
    int revision = 0;                 ///< Changes when the cards do.
  };

  /// It is kept in `file`, unless that is empty. `scanned` is told of all packs after a scan that has changed any.
  LibraryIndex(std::filesystem::path file, std::vector<std::filesystem::path> assets,
               std::function<void(const Packs&)> scanned);

  /// Scans them if they are not those of the last call, or if asked to do it `again`.
  void cover(const std::vector<std::filesystem::path>& folders, bool again);
  Progress progress() const;
  Packs packs() const;
  /// Null if there is none.
  std::shared_ptr<const Pack> find(const std::string& id) const;

 private:
  using Paths = std::vector<std::filesystem::path>;

  void work(const std::stop_token& stop);
  Paths files_in(Paths folders, std::string& notice);
  void scan(const Paths& folders);
  void keep();
  /// The mutex must be held.
  void drop_if(const std::function<bool(const Pack&)>& is_gone);

  const std::filesystem::path file_;
  const Paths assets_;
  const std::function<void(const Packs&)> scanned_;
  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  std::optional<Paths> folders_;
  Packs packs_;
  Progress progress_;
  bool is_wanted_ = false, is_kept_ = true;
  std::atomic<bool> is_stale_ = false;  ///< The scan that is running is of other folders.
  std::jthread thread_;
};

/// Whether `path` is the folder, or lies in it or below.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace flambeau::studio
