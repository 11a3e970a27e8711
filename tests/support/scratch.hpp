#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace flambeau::test {

/// A temporary folder, removed with all that it holds.
class Scratch {
 public:
  Scratch() {
    std::random_device random;
    do {
      path_ = std::filesystem::temp_directory_path() / ("flambeau-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  void write(const std::string& name, const std::string& content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
  }

  /// With zeros. MinGW's `resize_file` stops at 2 GiB.
  void lengthen(const std::string& name, std::streamoff size) const {
    std::ofstream(path_ / name, std::ios::binary | std::ios::in).seekp(size - 1).put('\0');
  }

  /// Empty if there is no such file.
  std::string read(const std::string& name) const {
    std::ostringstream content;
    content << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return content.str();
  }

  /// What it holds, hidden files too, sorted and with a space between names.
  std::string listing() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_))
      names.push_back(entry.path().filename().string());
    std::sort(names.begin(), names.end());
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : " ") + name;
    return list;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace flambeau::test
