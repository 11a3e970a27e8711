#pragma once

// The rule for replacing files. Ask before the work starts, unless the user insists.
//
// A file is judged by what it holds, not by its name. A missing or empty file, a pipe and a device hold nothing to
// lose. Each check also throws what `check_writable` would, and changes nothing.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "flambeau/picture_job.hpp"

namespace flambeau {

/// Writing would destroy something that the user may want. The message says what.
class Occupied : public Error {
 public:
  using Error::Error;
};

enum class FileKind : std::uint8_t { picture, video, flames, checkpoint, statistics };

/// For a name that the user typed. Throws Occupied if the file is of another kind, or has more than so many `flames`.
void check_replaceable(const std::filesystem::path& path, FileKind kind, std::size_t flames = 0);

/// For a name that the user did not type in full. Throws Occupied unless the file is a picture of the job's `series`,
/// or shows the same flame at the same size with no more bits, channels or samples than the new one.
void check_replaceable(const std::filesystem::path& path, const PictureJob& job);

/// The same for a picture that is not one job's, such as a contact sheet. Earlier ones have a text under `key`; or,
/// if they `may_be_bare`, no text at all.
void check_replaceable(const std::filesystem::path& path, const std::string& key, bool may_be_bare = false);

/// Runs `work`. To any Occupied it adds the advice to name another file, or to add the option that is called `force`.
auto advising(std::string_view force, const auto& work) {
  try {
    return work();
  } catch (const Occupied& refusal) {
    throw Occupied(std::string(refusal.what()).append("; name another file, or add ").append(force));
  }
}

/// As `check_replaceable` with that advice, unless the user insists.
void check_unless(bool insists, std::string_view force, const std::filesystem::path& path, const auto&... result) {
  advising(force, [&] { insists ? check_writable(path) : check_replaceable(path, result...); });
}

/// Whether writing one would replace the other, also where neither exists yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Whether the file is the whole result of this very job, so that it need not be rendered again. It is not if it is
/// missing or damaged. Throws Occupied, which says what differs, if it is anything else.
bool is_finished(const std::filesystem::path& path, const PictureJob& job);

}  // namespace flambeau
