#pragma once

// What the user may do to the queue. No two pending jobs ever have one file.

#include "studio/queue_folder.hpp"

namespace flambeau::studio::queue {

/// Throws an Error if a pending job, other than the one with this `id`, is to write there.
void check_unclaimed(const std::vector<Record>& records, const std::filesystem::path& path, const std::string& id = "");

/// At the end. Gives its id.
std::string enqueue(const Folder& folder, Record record, const Files& files);

/// `action` is "pause", "resume", "cancel", "retry", "restart", "replace", "keep_both" or "remove". It does nothing to
/// a job that has moved on since the page saw it. One that is tried again takes this `device`.
void act(const Folder& folder, const std::string& action, const std::string& id, const std::string& device);

/// Puts a pending job where another is.
void move_to(const Folder& folder, const std::string& id, const std::string& other);

}  // namespace flambeau::studio::queue
