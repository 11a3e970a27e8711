#pragma once

#include <cstddef>

namespace flambeau {

/// The bytes that this process could still take without swapping or passing its control group's limit.
std::size_t free_memory();

}  // namespace flambeau
