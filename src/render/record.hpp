#pragma once

#include <map>
#include <optional>
#include <string>

#include "flambeau/picture_job.hpp"

namespace flambeau::render {

/// What a picture says of its job. docs/internals/picture-format.md gives the form.
class Record {
 public:
  explicit Record(const PictureJob& job);
  /// The one in a picture's text, if there is one.
  static std::optional<Record> in(const std::map<std::string, std::string>& text);

  std::map<std::string, std::string> text() const;

  /// How this job differs from `other`, as in "it has seed=1, not seed=2". Empty if they are the same.
  std::string difference_from(const Record& other) const;
  /// What would be lost if the picture of `job` took the place of this one. Empty if nothing.
  std::string loss_to(const PictureJob& job) const;

 private:
  Record() = default;

  /// "name=value", or "no name".
  std::string setting(const std::string& name) const;
  /// 0 if it is missing.
  double number(const std::string& name) const;
  int depth_rank() const;
  bool stops_no_later_than(const Record& other) const;

  std::map<std::string, std::string> settings_;
  std::string digest_;  ///< Of the flame and its motion.
  std::string series_;  ///< A digest of `PictureJob::series`, if there is one.
};

}  // namespace flambeau::render
