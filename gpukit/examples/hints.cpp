#include <algorithm>

#include <gpukit/hints.hpp>

// In a kernel, this reads through the read-only path and writes lines that are evicted first.
GPUKIT_HOST_DEVICE void twice(const int* in, int* out, int i) {
  gpukit::store<gpukit::Store::streaming>(out + i, 2 * gpukit::load<gpukit::Load::read_only>(in + i));
}

int main() {
  const int in[] = {3, 1, 2};
  int out[3];
  for (int i = 0; i < 3; ++i) twice(in, out, i);
  const auto first = gpukit::store_pointer<gpukit::Store::l2_only>(out);
  std::sort(first, first + 3);
  return out[0] == 2 && out[2] == 6 ? 0 : 1;
}
