#include <gpukit/buffer_view.hpp>

#include <algorithm>
#include <climits>
#include <cstring>
#include <string>

#include "driver.hpp"

namespace gpukit {
namespace {

void check_alike(BufferView from, BufferView to) {
  const auto text = [](BufferView view) {
    return std::to_string(view.count()) + " elements of " + std::to_string(view.element_bytes()) + " bytes";
  };
  if (from.count() != to.count() || (from.count() > 0 && from.element_bytes() != to.element_bytes())) {
    throw Error("cannot copy " + text(from) + " to " + text(to));
  }
}

bool both_dense(BufferView a, BufferView b) { return a.stride() == a.element_bytes() && b.stride() == a.stride(); }

}  // namespace

void copy(BufferView from, BufferView to) {
  check_alike(from, to);
  if (from.count() == 0) return;
  if (both_dense(from, to)) {
    std::memcpy(to.data(), from.data(), from.size_bytes());
    return;
  }
  for (Size i = 0; i < from.count(); ++i) std::memcpy(to.address(i), from.address(i), from.element_bytes());
}

void cuda::copy(const Context& context, BufferView from, BufferView to) {
  check_alike(from, to);
  if (from.count() == 0) return;
  context.synchronize();
  // The driver's 2D copy has limits on its pitch and its rows.
  constexpr Size max_rows = 65535;
  const bool dense = both_dense(from, to);
  const Size step = dense ? from.count() : std::max(to.stride(), from.stride()) <= INT_MAX ? max_rows : 1;
  for (Size i = 0; i < from.count(); i += step) {
    const Copy2D rows{{.address = from.address(i), .pitch = from.stride()},
                      {.address = to.address(i), .pitch = to.stride()},
                      from.element_bytes(),
                      std::min(step, from.count() - i)};
    check(dense || rows.rows == 1 ? driver().copy(to.address(i), from.address(i), rows.row_bytes * rows.rows, nullptr)
                                  : driver().copy_2d(&rows),
          "copy device memory");
  }
  context.synchronize();
}

}  // namespace gpukit
