#include <iostream>

#include <gpukit/buffer2d.hpp>

int main() try {
  gpukit::Buffer2D<float, 2> image(640, 480);  // host memory, in tiles of 4 x 4
  image.map()(10, 20) = 1.5F;                  // the mapping ends with the statement
  image.resize(800, 600, -1.0F);               // keeps the overlap, and fills the rest
  const auto cells = image.map_read_only();
  return cells(10, 20) == 1.5F && cells(799, 0) == -1 ? 0 : 1;
} catch (const gpukit::Error& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
