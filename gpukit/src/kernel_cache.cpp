// An entry is one file: a checksum of the rest, the length of the key, the whole key, and the value. Holding the key
// makes a collision of file names a miss.
#include <gpukit/kernel_cache.hpp>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <random>
#include <string>
#include <system_error>

#include "embedded_headers.hpp"

namespace gpukit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t digits = 16;
constexpr std::string_view entry_suffix = ".kernel";

std::string hex(std::uint64_t value) {
  std::string text(digits, '0');
  for (std::size_t i = digits; i-- > 0; value >>= 4) text[i] = "0123456789abcdef"[value & 15];
  return text;
}

/// 64-bit FNV-1a.
std::string digest(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hex(hash);
}

/// Prefixing the length keeps one field from running into the next.
std::string field(std::string_view text) { return hex(text.size()).append(text); }

std::optional<std::vector<char>> read_entry(const fs::path& path, std::string_view key, std::uintmax_t max_bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error || size < digits || size > max_bytes) return std::nullopt;
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), static_cast<std::streamsize>(size))) {
    return std::nullopt;
  }
  const std::string_view body = std::string_view(contents).substr(digits);
  if (!body.starts_with(field(key)) || !contents.starts_with(digest(body))) return std::nullopt;
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  const std::string_view value = body.substr(digits + key.size());
  return std::vector<char>(value.begin(), value.end());
}

void write_entry(const fs::path& path, std::string_view contents) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  const std::string temporary = path.string() + "." + std::to_string(std::random_device()());
  std::ofstream file(temporary, std::ios::binary);
  // A kernel may show what its source held.
  fs::permissions(temporary, fs::perms::owner_read | fs::perms::owner_write, error);
  file << contents;
  file.close();
  if (file) fs::rename(temporary, path, error);
  fs::remove(temporary, error);
}

/// Entries, and temporaries that a killed process left. Other files in the folder are not the cache's to remove.
bool is_ours(std::string_view name) {
  return name.find_first_not_of("0123456789abcdef") == digits && name.substr(digits).starts_with(entry_suffix);
}

void evict_oldest(const fs::path& folder, std::uintmax_t max_bytes) {
  struct File {
    fs::file_time_type used;
    std::uintmax_t size;
    fs::path path;
  };
  std::vector<File> files;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error)) {
    if (!is_ours(it->path().filename().string())) continue;
    std::error_code no_time;
    std::error_code no_size;
    File file{it->last_write_time(no_time), it->file_size(no_size), it->path()};
    if (!no_time && !no_size) files.push_back(std::move(file));
  }
  std::sort(files.begin(), files.end(), [](const File& a, const File& b) { return a.used > b.used; });
  std::uintmax_t total = 0;
  for (const File& file : files) {
    total += file.size;
    if (total > max_bytes) fs::remove(file.path, error);
  }
}

}  // namespace

std::vector<char> KernelCache::get_or_build(std::string_view key,
                                            const std::function<std::vector<char>()>& build) const {
  if (folder_.empty()) return build();
  const fs::path path = folder_ / digest(key).append(entry_suffix);
  if (auto stored = read_entry(path, key, max_bytes_)) return std::move(*stored);

  std::vector<char> value = build();
  const std::string body = field(key).append(value.begin(), value.end());
  if (digits + body.size() <= max_bytes_) {
    write_entry(path, digest(body) + body);
    evict_oldest(folder_, max_bytes_);
  }
  return value;
}

std::vector<char> cuda::compile_cached(const KernelCache& cache, std::string_view source,
                                       const CompileOptions& options) {
  static const std::string headers = [] {
    std::string all;
    for (const auto& header : gpukit::detail::embedded_headers()) all += field(header.name) + field(header.text);
    return digest(all);
  }();
  std::string key = headers + field(compiler_for(options)) + field(source);
  for (const std::string& flag : options.flags) key += field(flag);
  return cache.get_or_build(key, [&] { return compile(source, options); });
}

}  // namespace gpukit
