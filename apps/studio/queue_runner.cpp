#include "studio/queue_runner.hpp"

#include <algorithm>

#include "flambeau/printable.hpp"

namespace flambeau::studio::queue {
namespace {

bool has_expired(const Record& record) {
  constexpr std::chrono::milliseconds shelf_life = std::chrono::days(30);
  return (record.state == State::done || record.state == State::cancelled) &&
         milliseconds_now() - record.ended > shelf_life.count();
}

void remove_expired(const Folder& folder, const std::string& id) {
  const Folder::Edit edit(folder);
  Record record = folder.read(id);
  if (!has_expired(record)) return;
  record.end(State::removed);
  edit.write(record);
}

}  // namespace

Runner::Runner(const Folder& folder, const RightOfWay& right_of_way, int threads)
    : folder_(folder),
      bench_{folder, right_of_way, threads, [this] { wake(); }},
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Runner::wake() {
  const std::scoped_lock lock(mutex_);
  has_news_ = true;
  woken_.notify_all();
}

void Runner::stop_and_wait() { thread_ = {}; }

std::string Runner::fault() const {
  const std::scoped_lock lock(mutex_);
  return fault_;
}

void Runner::watch(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::string fault;
    try {
      look();
    } catch (const std::exception& error) {
      fault = describe(error);
    }
    std::unique_lock lock(mutex_);
    fault_ = fault;
    const std::chrono::milliseconds rest(runs_.empty() ? 1000 : 250);
    woken_.wait_for(lock, stop, rest, [&] { return std::exchange(has_news_, false); });
  }
  runs_.clear();
}

void Runner::look() {
  const auto is_waiting = [](const Record& record) { return record.state == State::waiting; };
  if (!lock_) {
    const auto needs_care = [&](const Record& each) { return is_waiting(each) || each.untidy || has_expired(each); };
    if (folder_.has_leftovers() || std::ranges::any_of(folder_.list(), needs_care))
      lock_ = folder_.take_renderers_lock();
    if (!lock_) return;
  }
  // A run that has ended has written its record, so the list is read after this.
  for (auto each = runs_.begin(); each != runs_.end();) {
    const auto own = each++;
    if (!own->second.has_ended()) continue;
    const std::string fault = own->second.fault();
    runs_.erase(own);
    if (!fault.empty()) throw Error(fault);
  }
  const std::vector<Record> records = folder_.list();
  const auto next = std::ranges::find_if(records, is_waiting);
  direct_runs(records, next == records.end() ? "" : next->id);
  const bool is_free = std::ranges::all_of(runs_, [](const auto& each) { return each.second.is_holding(); });
  if (next != records.end() && is_free) runs_.try_emplace(next->id, bench_, *next);

  folder_.remove_leftovers();
  for (const Record& record : records) {
    if (has_expired(record)) remove_expired(folder_, record.id);
    if (record.untidy && !runs_.contains(record.id)) folder_.tidy(record.id);
  }
  Json progress = Json::object();
  for (const auto& [id, run] : runs_) progress[id] = run.progress();
  folder_.note_progress(progress);
  if (runs_.empty()) lock_.reset();
}

void Runner::direct_runs(const std::vector<Record>& records, const std::string& wanted) {
  for (auto& [id, run] : runs_) {
    const auto record = std::ranges::find(records, id, &Record::id);
    if (record == records.end() || !record->is_pending() || record->attempt != run.attempt()) run.stop();
    run.set_aside(id != wanted);
  }
}

}  // namespace flambeau::studio::queue
