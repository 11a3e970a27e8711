#include "studio/queue_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "flambeau/output_file.hpp"
#include "flambeau/system.hpp"
#include "studio/files.hpp"

namespace flambeau::studio::queue {
namespace {

namespace fs = std::filesystem;

constexpr const char *record_name = "record.json", *progress_name = "progress.json";
/// Where a job is while it is written, and while it is removed.
constexpr const char *incoming = "incoming", *outgoing = "outgoing";

bool is_id(const std::string& name) {
  return name.size() == 32 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

void write_durably(const fs::path& path, std::string_view content) {
  os::OutputFile file(path);
  file.write(content);
  file.commit_durably();
}

std::string text_of(const Record& record) { return Json(record).dump(-1, ' ', false, Json::error_handler_t::replace); }

Record record_in(const std::string& text) {
  try {
    const Json json = Json::parse(text);
    if (json.at("version").get<int>() != format_version)
      return {.state = State::damaged, .error = "Another version of Flambeau queued this job."};
    return json.get<Record>();
  } catch (const Json::exception&) {
    return {.state = State::damaged, .error = "This job's record is damaged."};
  }
}

/// Null if another has it.
std::unique_ptr<os::FileLock> lock_on(const fs::path& file) {
  auto lock = std::make_unique<os::FileLock>();
  return lock->take(file) ? std::move(lock) : nullptr;
}

/// On Windows a file that somebody reads is gone for a moment while it is replaced.
std::string record_text(const fs::path& file) {
  for (int tries = 1;; ++tries) {
    try {
      return os::contents_of(file);
    } catch (const Error&) {
      if (tries == 6 || !exists(file.parent_path())) throw;
      std::this_thread::sleep_for(std::chrono::milliseconds(1 << tries));
    }
  }
}

}  // namespace

Folder::Folder(const fs::path& state) : root_(state.empty() ? state : fs::absolute(state) / "queue") {}

fs::path Folder::work_of(const Record& record) const { return of(record.id) / fmt::format("work-{}", record.attempt); }

Record Folder::read(const std::string& id) const {
  std::string text;
  try {
    text = record_text(of(id) / record_name);
  } catch (const Error& error) {
    return {.id = id, .state = exists(of(id)) ? State::damaged : State::removed, .error = error.what()};
  }
  const std::scoped_lock lock(remembering_);
  auto& [parsed, record] = known_[id];
  if (parsed != text || record.id != id) record = record_in(parsed = text);
  record.id = id;
  return record;
}

std::vector<Record> Folder::list() const {
  std::vector<Record> records;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(root_, no_folder)) {
    if (const std::string name = entry.path().filename().string(); is_id(name)) records.push_back(read(name));
  }
  std::ranges::sort(records, {}, [](const Record& record) { return std::tie(record.place, record.id); });
  return records;
}

Record Folder::find(const std::string& id) const {
  Record record = is_id(id) ? read(id) : Record{.state = State::removed};
  if (record.state == State::removed) throw Error("that job is no longer in the queue");
  return record;
}

Folder::Edit::Edit(const Folder& folder) : folder_(folder), turn_(folder.editing_) {
  const fs::path& root = folder.root_;
  if (root.empty()) throw Error("the queue has no folder; set HOME or XDG_STATE_HOME, and start the studio again");
  try {
    make_private_folder(root);
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot keep the queue in \"{}\": {}; XDG_STATE_HOME names another folder", root.string(),
                            error.code().message()));
  }
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  while (!(lock_ = lock_on(root / "edit.lock"))) {
    if (std::chrono::steady_clock::now() > deadline) throw Error("another studio does not let go of the queue");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void Folder::Edit::add(const Record& record, const Files& files) const {
  const fs::path draft = folder_.root_ / incoming;
  fs::remove_all(draft);
  fs::create_directory(draft);
  for (const auto& [name, content] : files) write_durably(draft / name, content);
  write_durably(draft / record_name, text_of(record));
  os::rename_folder(draft, folder_.of(record.id));
}

void Folder::Edit::write(const Record& record) const {
  write_durably(folder_.of(record.id) / record_name, text_of(record));
}

std::unique_ptr<os::FileLock> Folder::take_renderers_lock() const { return lock_on(root_ / "render.lock"); }

Json Folder::progress() const {
  if (root_.empty()) return Json::object();
  Json all = Json::parse(bytes_in(root_ / progress_name), nullptr, false);
  return all.is_object() ? all : Json::object();
}

void Folder::note_progress(const Json& progress) const {
  if (progress.empty()) {
    fs::remove(root_ / progress_name);
  } else {
    write_file(root_ / progress_name, std::array<std::string_view, 1>{progress.dump()});
  }
}

bool Folder::has_leftovers() const {
  std::error_code ignored;
  return !root_.empty() && std::ranges::any_of(std::array{progress_name, incoming, outgoing},
                                               [&](const char* name) { return fs::exists(root_ / name, ignored); });
}

void Folder::remove_leftovers() const {
  fs::remove_all(root_ / outgoing);
  if (!exists(root_ / incoming)) return;
  const Edit edit(*this);
  fs::remove_all(root_ / incoming);
}

void Folder::tidy(const std::string& id) const {
  const Record record = read(id);
  if (record.state == State::removed) {
    os::rename_folder(of(id), root_ / outgoing);
    fs::remove_all(root_ / outgoing);
    const std::scoped_lock lock(remembering_);
    known_.erase(id);
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(of(id))) {
    if (entry.is_directory() && entry.path() != work_of(record)) fs::remove_all(entry.path());
  }
  if (record.state == State::done) fs::remove(of(id) / sound_name);
  const Edit edit(*this);
  Record now = read(id);
  if (now.attempt != record.attempt || !now.untidy) return;
  now.untidy = false;
  edit.write(now);
}

}  // namespace flambeau::studio::queue
