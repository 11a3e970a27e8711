#pragma once

#include <string>
#include <vector>

#include "flambeau/animation.hpp"
#include "flambeau/error.hpp"
#include "flambeau/file.hpp"
#include "support/genomes.hpp"

namespace flambeau::test {

inline std::vector<Flame> flames_in(const std::string& xml) {
  std::vector<Flame> flames;
  for (const Entry& entry : parse(xml, "test")) {
    if (!entry.flame) throw Error(entry.error);
    flames.push_back(*entry.flame);
  }
  return flames;
}

}  // namespace flambeau::test
