#include <vector>

#include <gpukit/scan.hpp>

int main() {
  std::vector<unsigned> sizes{3, 0, 4, 1};
  std::vector<unsigned> starts(sizes.size());
  const unsigned total = gpukit::exclusive_scan(sizes, starts);                        // 0 3 3 7
  gpukit::inclusive_scan(sizes, sizes, [](auto a, auto b) { return a > b ? a : b; });  // 3 3 4 4
  return total == 8 && starts[3] == 7 && sizes[3] == 4 ? 0 : 1;
}
