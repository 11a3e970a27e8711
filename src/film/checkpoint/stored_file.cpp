#include "film/checkpoint/stored_file.hpp"

#include <fmt/format.h>

#include "film/checkpoint/bytes.hpp"

namespace flambeau::checkpoint {

std::string StoredFile::read(std::uint64_t offset, std::size_t size) const {
  constexpr std::string_view cut_short = "the checkpoint is cut short";
  if (offset + size > InputFile::size()) refuse(cut_short);
  std::string bytes(size, '\0');
  if (!read_at(offset, bytes)) refuse(cut_short);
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

void StoredFile::refuse_as_damaged(std::string_view cause) const {
  refuse(fmt::format("the checkpoint is damaged: {}", cause));
}

}  // namespace flambeau::checkpoint
