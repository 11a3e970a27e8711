#pragma once

#include <map>
#include <string>

#include "markup.hpp"

namespace flambeau::cli::flam3 {

/// The settings of a file's first <flame>, which needs no xforms, to replace those of other flames.
class Template {
 public:
  /// Throws an Error if no flame could have them.
  explicit Template(const std::string& path);

  void apply(Markup& flame) const;

 private:
  std::map<std::string, std::string> settings_;
};

}  // namespace flambeau::cli::flam3
