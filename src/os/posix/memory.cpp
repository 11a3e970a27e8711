#include "os/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace flambeau {
namespace {

namespace fs = std::filesystem;

/// The number after the word `key`, or with no key the one that the file starts with.
std::optional<std::size_t> number_in(const fs::path& path, const std::string& key = "") {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) continue;
  std::size_t value = 0;
  return file >> value ? std::optional(value) : std::nullopt;
}

/// Containers and batch systems set their limits on the process's control group, or on one above it.
std::size_t left_in_control_groups() {
  std::size_t left = ~std::size_t{0};
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (fs::path group = line.substr(3);; group = group.parent_path()) {
      const fs::path folder = "/sys/fs/cgroup" / group.relative_path();
      if (const auto limit = number_in(folder / "memory.max")) {
        left = std::min(left, *limit - std::min(*limit, number_in(folder / "memory.stat", "anon").value_or(0)));
      }
      if (!group.has_relative_path()) break;
    }
  }
  return left;
}

}  // namespace

std::size_t free_memory() {
  const auto kibibytes = number_in("/proc/meminfo", "MemAvailable:");
  const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(kibibytes ? *kibibytes * 1024 : installed / 4 * 3, left_in_control_groups());
}

}  // namespace flambeau
