#include "media/stored_frames.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <fstream>
#include <thread>

#include "flambeau/error.hpp"

namespace flambeau::media {

bool StoredFrames::feed(const Send& send) {
  std::array<char, 65536> buffer{};
  for (int number = first_; number <= last_; ++number) {
    for (std::error_code ignored; !closed_ && !std::filesystem::exists(names_(number), ignored);) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    std::ifstream file(names_(number), std::ios::binary);
    while (file.read(buffer.data(), buffer.size()).gcount() > 0) {
      if (!send({buffer.data(), static_cast<std::size_t>(file.gcount())})) return false;
    }
    if (!file.eof()) throw Error(fmt::format("cannot read \"{}\"", names_(number).string()));
  }
  return true;
}

void StoredFrames::clear_away() noexcept {
  if (stay_) return;
  std::error_code ignored;
  for (int number = first_; number <= last_; ++number) std::filesystem::remove(names_(number), ignored);
}

}  // namespace flambeau::media
