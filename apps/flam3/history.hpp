#pragma once

// A flame's <edit> element says how it was made, and holds the <edit> elements of its parents.

#include <string>
#include <vector>

#include "genomes.hpp"
#include "markup.hpp"

namespace flambeau::cli::flam3 {

/// One flame of a file.
struct Parent {
  const Genomes* file;
  std::size_t index;

  const Flame& flame() const { return file->flames[index]; }
};

/// Signs edits as `nick`, `url`, `id`, `gen`, `sheep_gen`, `sheep_id` and `comment` say.
class Historian {
 public:
  Historian();

  /// Replaces the flame's history.
  void record(Markup& flame, const std::string& action, const std::vector<Parent>& parents) const;

 private:
  xml::Node signature_{"edit"};
  std::vector<xml::Node> remarks_;
};

/// "GEN=... ID=..." on a line for each parent in the flame's latest cross or mutation.
std::string describe_parents(const Flame& flame);

}  // namespace flambeau::cli::flam3
