#include "flambeau/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "flambeau/system.hpp"
#include "os/descriptors.hpp"
#include "os/destination.hpp"

namespace flambeau::os {
namespace {

namespace fs = std::filesystem;

/// The name beside `file` for which `create` succeeded; empty, with `errno` set, if it fails even for a free one.
template <class Create>
fs::path create_beside(const fs::path& file, const Create& create) {
  static std::atomic<unsigned> serial = 0;
  fs::path name = file;
  do {
    name.replace_filename(fmt::format(".flambeau-{}-{}.tmp", process_id(), serial++));
    if (create(name)) return name;
  } while (errno == EEXIST);
  return {};
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  const Destination to = find_destination(path);
  if (to.is_stream) {
    // A copy of a descriptor shares its position, so what was written there before is kept.
    descriptor_ = to.descriptor >= 0 ? duplicate(to.descriptor) : open_stream(to.path);
  } else {
    std::error_code error;
    target_ = fs::absolute(to.path, error);
    if (error) refuse_to_write(path_, error.message());
    descriptor_ = create_unnamed(target_.parent_path());
    if (descriptor_ < 0) {
      temporary_ = create_beside(target_, [&](const fs::path& name) { return (descriptor_ = create_new(name)) >= 0; });
    }
    if (descriptor_ >= 0) copy_permissions(target_, descriptor_);
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::write(std::string_view bytes) {
  check_open();
  while (!bytes.empty()) {
    const std::int64_t written = write_some(descriptor_, bytes);
    if (written < 0) fail();
    bytes.remove_prefix(written);
  }
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) {
  check_open();
  for (std::size_t done = 0; done < bytes.size();) {
    const std::int64_t written = write_some(descriptor_, offset + done, bytes.substr(done));
    if (written < 0) fail();
    done += written;
  }
}

void OutputFile::commit() {
  check_open();
  if (!target_.empty() && temporary_.empty()) {
    // A link cannot replace a file, so it takes two steps.
    temporary_ = create_beside(target_, [&](const fs::path& name) { return give_name(descriptor_, name); });
    if (temporary_.empty()) fail();
  }
  // Network file systems report a full disk only here.
  if (!close_and_keep(std::exchange(descriptor_, -1))) fail();
  if (!target_.empty() && !replace_with(temporary_, target_)) fail();
  temporary_.clear();
}

void OutputFile::commit_durably() {
  check_open();
  if (!synchronise(descriptor_)) fail();
  commit();
  if (!target_.empty() && !synchronise_folder(target_.parent_path())) fail();
}

void OutputFile::check_open() const {
  if (descriptor_ < 0) refuse_to_write(path_, "it is already closed");
}

void OutputFile::discard() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (std::error_code ignored; !temporary_.empty()) fs::remove(temporary_, ignored);
  temporary_.clear();
}

void OutputFile::fail() {
  const int cause = errno;
  discard();
  errno = cause;
  refuse_to_write(path_);
}

}  // namespace flambeau::os
