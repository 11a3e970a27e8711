#pragma once

#include <string>
#include <vector>

#include "film/checkpoint/file.hpp"

namespace flambeau::checkpoint {

/// Each setting that bears on the samples and is not the same in both, by its name in flame XML and with `a`'s value
/// first: "xform 2: weight is 1, not 0.5".
std::vector<std::string> changes_between(const Header& a, const Header& b);

}  // namespace flambeau::checkpoint
