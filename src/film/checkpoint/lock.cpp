#include "film/checkpoint/lock.hpp"

#include <fmt/format.h>

#include "film/checkpoint/bytes.hpp"
#include "flambeau/error.hpp"
#include "os/destination.hpp"

namespace flambeau::checkpoint {
namespace {

std::filesystem::path lock_beside(const std::filesystem::path& checkpoint) {
  constexpr std::size_t longest_name = 128;
  std::string name = checkpoint.filename().string();
  if (name.size() > longest_name) name = std::to_string(checksum(name));
  return std::filesystem::absolute(checkpoint).replace_filename('.' + name + ".flambeau-lock");
}

}  // namespace

Lock::Lock(const std::filesystem::path& checkpoint) {
  const os::Destination destination = os::find_destination(checkpoint);
  if (destination.is_stream || file_.take(lock_beside(destination.path))) return;
  throw Error(fmt::format("the checkpoint \"{}\" is in use by another render or merge; wait for it, or name another",
                          checkpoint.string()));
}

}  // namespace flambeau::checkpoint
