#pragma once

#include <optional>
#include <set>
#include <string>

#include "history.hpp"
#include "printer.hpp"
#include "template.hpp"

namespace flambeau::cli::flam3 {

/// What flam3-genome prints: flames between two tags, with the settings that all its modes share.
class Listing {
 public:
  Listing();

  /// `optional` tags are left out under `enclosed=0`.
  enum class Tags : std::uint8_t { always, optional };
  void open(const std::string& tag, Tags tags = Tags::optional);
  void close() const;

  /// The flame under `template`.
  Markup shape(Flame flame) const;
  /// Moves the camera by `offset`.
  void shift(Markup& flame) const;
  void record(Markup& flame, const std::string& action, const std::vector<Parent>& parents) const {
    historian_.record(flame, action, parents);
  }
  /// Throws an Error if standard output is full or closed.
  void add(Markup flame);

 private:
  std::optional<Template> template_;
  double offset_x_ = 0, offset_y_ = 0;
  Historian historian_;
  Printer printer_;
  xml::Node extras_;
  bool enclosed_, with_edits_;
  std::string closing_tag_;
  std::set<std::string> lost_;
};

}  // namespace flambeau::cli::flam3
