#pragma once

#include <stdexcept>

namespace gpukit {

/// Every failure that gpukit reports. The message names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An allocation that the host or the device could not satisfy. A smaller one may succeed.
class OutOfMemory : public Error {
 public:
  using Error::Error;
};

}  // namespace gpukit
