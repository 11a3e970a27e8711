#pragma once

#include <condition_variable>

#include "studio/queue_run.hpp"

namespace flambeau::studio::queue {

/// Sees to it that the first waiting job is being rendered, and tidies up after the others. It goes by the records
/// alone, so it does not matter which studio changed them. Of a user's studios one does this at a time, and another
/// takes over when that ends.
class Runner {
 public:
  Runner(const Folder& folder, const RightOfWay& right_of_way, int threads);

  /// The records have changed.
  void wake();
  /// Returns when the work so far is saved.
  void stop_and_wait();
  /// What keeps the queue from going on, if anything does.
  std::string fault() const;

 private:
  void watch(const std::stop_token& stop);
  void look();
  void direct_runs(const std::vector<Record>& records, const std::string& wanted);

  const Folder& folder_;
  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_news_ = false;
  std::string fault_;
  const Bench bench_;
  std::unique_ptr<os::FileLock> lock_;
  std::map<std::string, Run> runs_;  ///< By id. All but one are holding still.
  std::jthread thread_;
};

}  // namespace flambeau::studio::queue
