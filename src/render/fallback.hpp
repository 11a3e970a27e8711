#pragma once

#include <functional>
#include <memory>

#include <gpukit/error.hpp>

#include "backend/device.hpp"

namespace flambeau::render {

/// A device failed at its work, and the histogram is lost. Another has taken its place, so the job can start again.
class Replaced : public gpukit::Error {
 public:
  using Error::Error;
};

/// Gives the next device in order of preference, or null after the last.
using NextDevice = std::function<std::unique_ptr<backend::Device>()>;

/// A device that gives each job to the first of several that has some memory free and can compile it. There must be at
/// least one. The later ones are opened only when they are needed.
std::unique_ptr<backend::Device> first_able(NextDevice next);

}  // namespace flambeau::render
