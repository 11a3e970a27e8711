#pragma once

#include <filesystem>
#include <string>

namespace flambeau::media {

/// Numbered files. Each name depends only on its number, so the parts of a job agree.
class FrameNames {
 public:
  /// The number takes the place of a `%d` or `%04d` in the file's name. Without one, "f.png" gives "f-00000.png".
  explicit FrameNames(const std::filesystem::path& pattern);
  std::filesystem::path operator()(int number) const;

 private:
  std::filesystem::path folder_;
  std::string before_, after_;
  int digits_ = 5;
};

}  // namespace flambeau::media
