#pragma once

#include <atomic>
#include <chrono>

namespace flambeau::studio {

/// Tells work in the background when someone is waiting for a picture. Any thread may use it.
class RightOfWay {
  using Clock = std::chrono::steady_clock;

 public:
  /// Lasts as long as a request is being answered.
  class Claim {
   public:
    Claim(RightOfWay& way, bool is_urgent) : way_(is_urgent ? &way : nullptr) {
      if (way_ != nullptr) ++way_->claims_;
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
      if (way_ == nullptr) return;
      way_->ended_ = Clock::now();
      --way_->claims_;
    }

   private:
    RightOfWay* way_;
  };

  /// It stays so for a moment, since the browser has yet to show the picture, and a drag then asks for the next.
  bool is_claimed() const { return claims_ > 0 || Clock::now() < ended_.load() + std::chrono::milliseconds(250); }

 private:
  std::atomic<int> claims_ = 0;
  std::atomic<Clock::time_point> ended_{};
};

}  // namespace flambeau::studio
