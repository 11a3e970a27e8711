#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <thread>

#include "studio/export_job.hpp"
#include "studio/right_of_way.hpp"

namespace flambeau::studio::queue {

/// What all the runs of a studio use.
struct Bench {
  const Folder& folder;
  const RightOfWay& right_of_way;
  int threads;
  std::function<void()> on_end;
};

/// One job being rendered, on a thread of its own, as `render` or `animate` would. It renders into the job's folder,
/// copies the result to the user's, and writes how it ended into the record.
///
/// It starts the quickest way, which saves nothing. If its pace then shows that much could be lost, it starts again
/// and keeps its samples or frames.
class Run {
 public:
  Run(const Bench& bench, Record record);

  /// One that is set aside saves its work and ends. If it keeps none, it holds still until it is wanted again.
  void set_aside(bool aside) { aside_ = aside; }
  void stop() { thread_.request_stop(); }

  int attempt() const { return attempt_; }
  bool is_holding() const { return holding_; }
  bool has_ended() const { return ended_; }
  /// Once it has ended: why the record does not say how, if it does not.
  const std::string& fault() const { return fault_; }
  /// Its `share`, its `seconds_left` or 0, and whether it is `working`.
  Json progress() const;

 private:
  using Clock = std::chrono::steady_clock;

  void run(const std::stop_token& stop);
  void render(Job& job);
  void deliver();
  void fail(std::string message);
  /// Unless the job has been given up meanwhile.
  void amend(const std::function<void(Record&)>& change) const;

  /// The renderer's `progress`.
  void heed(const Job& job, double share);
  /// Gives the time that it took.
  Clock::duration wait_for_turn();
  bool is_worth_keeping(const Job& job, double seconds, double seconds_left) const;
  /// Tells the record of a new checkpoint.
  void note_saving();
  double share_of_frames() const;

  const Bench& bench_;
  Record record_;
  const int attempt_;
  const std::filesystem::path work_, result_, checkpoint_;
  std::stop_token stop_;

  double resumed_at_ = 0;
  /// When its pace began to count, without the waits since; and the share then.
  std::optional<std::pair<Clock::time_point, double>> began_;
  Clock::time_point insists_until_;
  std::string checkpoint_stamp_, fault_;

  std::atomic<double> share_, seconds_left_;
  std::atomic<bool> aside_ = false, holding_ = false, ended_ = false;
  std::jthread thread_;
};

}  // namespace flambeau::studio::queue
