#pragma once

// The queue on the disk, which all of a user's studios share. A job is a folder with its record.json, the files that it
// was queued with, and the work of its latest attempt. Every file and job appears and goes by a rename, so reading
// takes no lock.

#include <map>
#include <memory>
#include <mutex>

#include "flambeau/file_lock.hpp"
#include "studio/queue_record.hpp"

namespace flambeau::studio::queue {

/// Contents by name.
using Files = std::map<std::string, std::string>;

inline constexpr const char *sound_name = "sound", *thumbnail_name = "thumbnail.jpg";

/// Any thread may use it.
class Folder {
 public:
  /// It is made with the first job. With an empty `state` folder there can be none.
  explicit Folder(const std::filesystem::path& state);

  std::filesystem::path of(const std::string& id) const { return root_ / id; }
  std::filesystem::path work_of(const Record& record) const;

  /// In their order. One that cannot be read is `damaged`, and its `error` says why.
  std::vector<Record> list() const;
  /// One that has gone is `removed`.
  Record read(const std::string& id) const;
  /// For an id from the page. Throws an Error if there is no such job.
  Record find(const std::string& id) const;

  /// While one lasts, no other thread or studio changes the queue.
  class Edit {
   public:
    explicit Edit(const Folder& folder);
    /// The record has an `id` and a `place`.
    void add(const Record& record, const Files& files) const;
    void write(const Record& record) const;

   private:
    const Folder& folder_;
    std::scoped_lock<std::mutex> turn_;
    std::unique_ptr<os::FileLock> lock_;
  };

  // The rest is for the one studio that renders.

  /// Null if another has that right.
  std::unique_ptr<os::FileLock> take_renderers_lock() const;
  /// How the jobs under way are going, by id. Any studio may read it.
  Json progress() const;
  void note_progress(const Json& progress) const;
  /// Whether a studio that was killed has left anything.
  bool has_leftovers() const;
  void remove_leftovers() const;
  /// Removes what the job no longer needs, which may be all of it. It must not be under way.
  void tidy(const std::string& id) const;

 private:
  std::filesystem::path root_;
  mutable std::mutex editing_, remembering_;
  /// By id, with the text that each was parsed from.
  mutable std::map<std::string, std::pair<std::string, Record>> known_;
};

}  // namespace flambeau::studio::queue
