#pragma once

#include <cstddef>
#include <cstdint>

namespace flambeau::media {

/// Writes 1 + `size` bytes to `out`: the PNG filter that suits `row`, and the row through it. For the first row of a
/// picture, `above` is zeros.
void filter_row(const std::uint8_t* row, const std::uint8_t* above, std::size_t size, std::size_t pixel_bytes,
                std::uint8_t* out);

}  // namespace flambeau::media
