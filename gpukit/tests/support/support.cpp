#include "support/support.hpp"

#include <cstdlib>

#include <gpukit/nvrtc.hpp>

namespace gpukit::test {

void require(const std::function<void()>& probe) {
  try {
    probe();
  } catch (const Error& missing) {
    if (std::getenv("GPUKIT_NO_SKIPS")) FAIL() << missing.what();
    GTEST_SKIP() << missing.what();
  }
}

void WithNvrtc::SetUp() { require(cuda::nvrtc_version); }

void WithGpu::SetUp() {
  require([this] {
    stream_.emplace(gpu());
    cuda::nvrtc_version();
  });
}

testing::AssertionResult throws(const std::function<void()>& action, const std::string& cause) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string(error.what()).find(cause) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace gpukit::test
