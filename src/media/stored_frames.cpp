#include "media/stored_frames.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "os/input_file.hpp"

namespace flambeau::media {

bool StoredFrames::feed(const Send& send) {
  std::array<char, 65536> buffer{};
  for (int number = first_; number <= last_; ++number) {
    for (std::error_code ignored; !closed_ && !std::filesystem::exists(names_(number), ignored);) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    const os::InputFile file(names_(number));
    for (std::uint64_t done = 0; done < file.size(); done += buffer.size()) {
      const std::span piece(buffer.data(), std::min<std::uint64_t>(buffer.size(), file.size() - done));
      if (!file.read_at(done, piece)) file.refuse("it is cut short");
      if (!send({piece.data(), piece.size()})) return false;
    }
  }
  return true;
}

void StoredFrames::clear_away() noexcept {
  if (stay_) return;
  std::error_code ignored;
  for (int number = first_; number <= last_; ++number) std::filesystem::remove(names_(number), ignored);
}

}  // namespace flambeau::media
