#include "studio/queue_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flambeau/replace.hpp"
#include "flambeau/system.hpp"
#include "studio/files.hpp"

namespace flambeau::studio::queue {
namespace {

bool is_claimed(const std::vector<Record>& records, const std::filesystem::path& path, const std::string& id) {
  return std::ranges::any_of(records, [&](const Record& each) {
    return each.is_pending() && each.id != id && same_file(each.target(), path);
  });
}

/// "poster-2.png", or the next that is free.
std::filesystem::path name_beside(const std::vector<Record>& records, const std::filesystem::path& taken) {
  for (int number = 2;; ++number) {
    std::filesystem::path path = taken.parent_path() / taken.stem();
    path += fmt::format("-{}", number);
    path += taken.extension();
    if (!exists(symlink_status(path)) && !is_claimed(records, path, "")) return path;
  }
}

/// Whether it applies.
bool apply(const Folder& folder, const std::string& action, Record& record, const std::string& device) {
  const auto is = [&](const char* name, auto... states) { return action == name && ((record.state == states) || ...); };
  if (is("pause", State::waiting)) {
    record.state = State::paused;
  } else if (is("resume", State::paused)) {
    record.state = State::waiting;
  } else if (is("cancel", State::waiting, State::paused)) {
    record.end(State::cancelled);
  } else if (action == "remove" && !record.is_pending()) {
    record.end(State::removed);
  } else if (is("retry", State::failed, State::cancelled) || is("restart", State::failed) ||
             is("replace", State::blocked) || is("keep_both", State::blocked)) {
    const std::vector<Record> records = folder.list();
    if (action == "restart") record.end(State::cancelled);
    if (action == "keep_both") record.aim_at(name_beside(records, record.target()));
    if (action == "keep_both" || action == "replace") record.stamp = stamp_of(record.target());
    check_unclaimed(records, record.target(), record.id);
    record.state = State::waiting;
    record.device = device;
    record.error.clear();
  } else {
    return false;
  }
  return true;
}

}  // namespace

void check_unclaimed(const std::vector<Record>& records, const std::filesystem::path& path, const std::string& id) {
  if (is_claimed(records, path, id))
    throw Error(fmt::format("a job in the queue is to write \"{}\"; cancel it, or choose another name", path.string()));
}

std::string enqueue(const Folder& folder, Record record, const Files& files) {
  const Folder::Edit edit(folder);
  const std::vector<Record> records = folder.list();
  check_unclaimed(records, record.target());
  record.id = os::random_token();
  record.place = records.empty() ? 1 : records.back().place + 1;
  edit.add(record, files);
  return record.id;
}

void act(const Folder& folder, const std::string& action, const std::string& id, const std::string& device) {
  const Folder::Edit edit(folder);
  Record record = folder.find(id);
  if (apply(folder, action, record, device)) edit.write(record);
}

void move_to(const Folder& folder, const std::string& id, const std::string& other) {
  const Folder::Edit edit(folder);
  std::vector<Record> records = folder.list();
  std::erase_if(records, [](const Record& record) { return !record.is_pending(); });
  auto from = std::ranges::find(records, id, &Record::id);
  const auto to = std::ranges::find(records, other, &Record::id);
  if (from == records.end() || to == records.end()) return;
  // Each job on the way takes the place that the moving one leaves.
  Record moved = *from;
  for (const int step = to > from ? 1 : -1; from != to;) {
    from += step;
    std::swap(moved.place, from->place);
    edit.write(*from);
  }
  edit.write(moved);
}

}  // namespace flambeau::studio::queue
