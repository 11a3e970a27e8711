// Writes the recording that the CPU sampler is tested against. It needs a GPU.
#include <fstream>
#include <iostream>

#include "texture/samplers.hpp"

int main(int count, char** arguments) try {
  using namespace gpukit::test;
  if (count != 2) throw gpukit::Error("usage: gpukit_record_textures FILE");
  GpuSampler sampler;
  std::vector<Result> results;
  for (int number = 0; number < recorded_cases; ++number) {
    const Case c = random_case(number);
    gpukit::Texture texture(gpu(), c.description, c.sampler);
    fill(texture, c);
    for (const Result& result : sampler.sample(texture, c, random_queries(c, recorded_queries)))
      results.push_back(result);
  }
  std::ofstream file(arguments[1], std::ios::binary);
  file.write(reinterpret_cast<const char*>(results.data()), results.size() * sizeof(Result));
  if (!file.flush()) throw gpukit::Error(std::string("cannot write ") + arguments[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
