#pragma once

#include <stdexcept>

namespace flambeau {

/// Anything that the library refuses or cannot do. The message names the cause and, for a file, its path and line.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace flambeau
