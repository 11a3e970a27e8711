#pragma once

#include <fmt/format.h>

#include <memory>
#include <string>

#include <gpukit/error.hpp>

#include "backend/device.hpp"
#include "flambeau/error.hpp"

namespace flambeau::render {

/// Takes what `Renderer` does.
std::unique_ptr<backend::Device> open_device(const std::string& name, int threads);

/// Runs `work`, and turns what gpukit throws into an Error.
template <class Work>
auto on(const backend::Device& device, Work work) {
  try {
    return work();
  } catch (const gpukit::OutOfMemory&) {
    throw Error(
        fmt::format("{} ran out of memory; set a memory limit, so that the picture is rendered in smaller bands",
                    device.info().id));
  } catch (const gpukit::Error& error) {
    throw Error(error.what());
  }
}

}  // namespace flambeau::render
