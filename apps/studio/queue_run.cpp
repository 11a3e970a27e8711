#include "studio/queue_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "flambeau/output_file.hpp"
#include "flambeau/printable.hpp"
#include "studio/files.hpp"

namespace flambeau::studio::queue {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

struct Stopped {};
struct WorthKeeping {};

double cells_of(const Flame& flame) { return 1.0 * flame.width * flame.height * flame.supersample * flame.supersample; }

/// A save takes longer the larger the histogram is.
double seconds_between_saves(const Flame& flame) { return std::clamp(cells_of(flame) / 2e5, 5.0, 300.0); }

}  // namespace

Run::Run(const Bench& bench, Record record)
    : bench_(bench),
      record_(std::move(record)),
      attempt_(record_.attempt),
      work_(bench.folder.work_of(record_)),
      result_((work_ / "result").replace_extension(record_.target().extension())),
      checkpoint_(work_ / "samples.checkpoint"),
      share_(record_.share),
      seconds_left_(record_.seconds_left),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

Json Run::progress() const {
  return {{"share", share_.load()}, {"seconds_left", seconds_left_.load()}, {"working", !holding_}};
}

void Run::run(const std::stop_token& stop) {
  stop_ = stop;
  try {
    try {
      if (!exists(result_)) {
        Job job = unpack(bench_.folder.of(record_.id), is_video(result_));
        try {
          render(job);
        } catch (const WorthKeeping&) {
          record_.keeps = true;
          amend([](Record& record) { record.keeps = true; });
          render(job);
        }
      }
      deliver();
    } catch (const Stopped&) {
      if (record_.keeps) {
        amend([&](Record& record) {
          record.share = share_;
          record.seconds_left = seconds_left_;
        });
      }
    } catch (const std::exception& error) {
      fail(describe(error));
    }
  } catch (const std::exception& error) {
    fault_ = describe(error);
  }
  ended_ = true;
  bench_.on_end();
}

void Run::render(Job& job) {
  if (!record_.keeps) fs::remove_all(work_);
  fs::create_directory(work_);
  checkpoint_stamp_ = stamp_of(checkpoint_);
  share_ = resumed_at_ = is_video(result_) ? share_of_frames() : checkpoint_stamp_.empty() ? 0 : record_.share;
  began_.reset();
  job.options.save.threads = bench_.threads;
  job.options.render.progress = [&](double share) { heed(job, share); };
  if (is_video(result_)) {
    MovieOptions movie = job.movie_options(record_.device, bench_.threads);
    movie.resumable = movie.skip_existing = record_.keeps;
    render_movie(job.reel->timeline(), result_, movie);
    return;
  }
  if (record_.keeps) job.options.render.checkpoint = checkpoint_;
  job.options.render.checkpoint_seconds = seconds_between_saves(job.flame);
  Renderer renderer(record_.device, bench_.threads);
  render_to_file(renderer, job.flame, result_, job.options);
}

double Run::share_of_frames() const {
  std::error_code no_folder;
  const fs::directory_iterator frames(fs::path(result_) += ".frames", no_folder);
  return std::min(static_cast<double>(std::distance(frames, {})) / record_.frames, 1.0);
}

void Run::heed(const Job& job, double share) {
  share_ = resumed_at_ + (1 - resumed_at_) * share;
  const Clock::duration waited = wait_for_turn();
  if (share <= 0) return;
  if (!began_) began_.emplace(Clock::now() - waited, share);
  auto& [since, first_share] = *began_;
  since += waited;
  const double seconds = std::chrono::duration<double>(Clock::now() - since).count();
  if (seconds < 1 || share <= first_share) return;
  seconds_left_ = seconds * (1 - share) / (share - first_share);
  if (!record_.keeps && is_worth_keeping(job, seconds, seconds_left_)) throw WorthKeeping();
  if (record_.keeps && !is_video(result_)) note_saving();
}

Run::Clock::duration Run::wait_for_turn() {
  // So that it gets on even while the timeline plays.
  constexpr Clock::duration longest_wait = 4s, own_turn = 1s;
  const Clock::time_point start = Clock::now();
  for (;; std::this_thread::sleep_for(10ms)) {
    if (stop_.stop_requested() || (aside_ && record_.keeps)) throw Stopped();
    holding_ = aside_.load();
    if (holding_) continue;
    const Clock::time_point now = Clock::now();
    if (now - start > longest_wait) insists_until_ = now + own_turn;
    if (now < insists_until_ || !bench_.right_of_way.is_claimed()) return now - start;
  }
}

bool Run::is_worth_keeping(const Job& job, double seconds, double seconds_left) const {
  // Starting again must lose little, and a blurred picture can have no checkpoint.
  if (seconds_left < 15 * seconds || job.options.render.motion) return false;
  const double pixels = 1.0 * record_.width * record_.height * record_.frames;
  // Frames that come faster than this would wait to be compressed.
  constexpr double most_pixels_a_second = 2e7, most_seconds_at_risk = 600;
  if (pixels / seconds_left > most_pixels_a_second && seconds_left < most_seconds_at_risk) return false;
  const double bytes = is_video(result_) ? pixels * (job.options.depth > 8 ? 6 : 3) : cells_of(job.flame) * 32;
  return bytes < static_cast<double>(fs::space(work_).available);
}

void Run::note_saving() {
  const std::string stamp = stamp_of(checkpoint_);
  if (std::exchange(checkpoint_stamp_, stamp) != stamp) amend([&](Record& record) { record.share = share_; });
}

void Run::deliver() {
  const fs::path target = record_.target();
  const auto is_blocked = [&](Record& record) {
    if (!exists(target) || (!record.stamp.empty() && stamp_of(target) == record.stamp)) return false;
    record.end(State::blocked);
    record.error = fmt::format("\"{}\" has {} since this was queued.", target.filename().string(),
                               record.stamp.empty() ? "appeared" : "changed");
    return true;
  };
  bool goes_on = false;
  amend([&](Record& record) { goes_on = !is_blocked(record); });
  if (!goes_on) return;

  os::OutputFile copy(target);
  std::ifstream result(result_, std::ios::binary);
  for (std::string piece(1 << 20, '\0'); result.read(piece.data(), std::ssize(piece)).gcount() > 0;) {
    if (stop_.stop_requested()) throw Stopped();
    copy.write({piece.data(), static_cast<std::size_t>(result.gcount())});
  }
  if (!result.eof()) throw Error(fmt::format("cannot read \"{}\"", result_.string()));
  amend([&](Record& record) {
    if (is_blocked(record)) return;
    copy.commit_durably();
    record.stamp = stamp_of(target);
    record.end(State::done);
  });
}

void Run::fail(std::string message) {
  const std::string own = '"' + result_.string() + '"';
  if (const std::size_t at = message.find(own); at != std::string::npos)
    message.replace(at, own.size(), '"' + record_.target().string() + '"');
  const auto note = [&](Record& record) {
    record.end(State::failed);
    record.error = message;
  };
  try {
    amend(note);
  } catch (const Error&) {
    // The work has filled the disk.
    fs::remove_all(work_);
    amend(note);
  }
}

void Run::amend(const std::function<void(Record&)>& change) const {
  const Folder::Edit edit(bench_.folder);
  Record record = bench_.folder.read(record_.id);
  if (!record.is_pending() || record.attempt != attempt_) return;
  change(record);
  edit.write(record);
}

}  // namespace flambeau::studio::queue
