#include "film/checkpoint/stored_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "film/checkpoint/bytes.hpp"
#include "flambeau/error.hpp"

namespace flambeau::checkpoint {

// Without O_NONBLOCK, opening a pipe would wait for its writer.
StoredFile::StoredFile(const std::filesystem::path& path)
    : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) refuse(std::generic_category().message(errno));
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    refuse(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a plain file");
  }
  size_ = status.st_size;
}

StoredFile::~StoredFile() { close(descriptor_); }

std::string StoredFile::read(std::uint64_t offset, std::size_t size) const {
  constexpr std::string_view cut_short = "the checkpoint is cut short";
  if (offset + size > size_) refuse(cut_short);
  std::string bytes(size, '\0');
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = pread(descriptor_, bytes.data() + done, size - done, static_cast<off_t>(offset + done));
    if (count == 0) refuse(cut_short);
    if (count < 0 && errno != EINTR) refuse(std::generic_category().message(errno));
    if (count > 0) done += count;
  }
  return bytes;
}

std::string StoredFile::read_checked(std::uint64_t offset, std::size_t size, std::uint32_t expected,
                                     std::string_view what) const {
  std::string bytes = read(offset, size);
  if (checksum(bytes) != expected) refuse_as_damaged(fmt::format("{} at byte {} fails its checksum", what, offset));
  return bytes;
}

std::string StoredFile::read_sealed(std::uint64_t& offset, std::size_t size, std::string_view what) const {
  const auto expected = Cursor(read(offset + size, checksum_size)).get<std::uint32_t>();
  std::string bytes = read_checked(offset, size, expected, what);
  offset += size + checksum_size;
  return bytes;
}

void StoredFile::refuse(std::string_view cause) const {
  throw Error(fmt::format("cannot read \"{}\": {}", path_.string(), cause));
}

void StoredFile::refuse_as_damaged(std::string_view cause) const {
  refuse(fmt::format("the checkpoint is damaged: {}", cause));
}

}  // namespace flambeau::checkpoint
