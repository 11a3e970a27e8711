// Fixtures and helpers for all of gpukit's tests.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gpukit/cuda.hpp>

#include "support/kernels.hpp"
#include "support/random.hpp"

namespace gpukit::test {

/// Skips the test if `probe` throws; with GPUKIT_NO_SKIPS set, fails it.
void require(const std::function<void()>& probe);

class WithNvrtc : public testing::Test {
 protected:
  void SetUp() override;
};

class WithGpu : public testing::Test {
 protected:
  void SetUp() override;

  cuda::Stream& stream() { return *stream_; }

  template <class T>
  cuda::Buffer<T> to_device(const std::vector<T>& values) {
    cuda::Buffer<T> buffer(gpu(), values.size());
    buffer.upload(values, stream());
    stream().synchronize();
    return buffer;
  }

  template <class T>
  std::vector<T> to_host(const cuda::Buffer<T>& buffer) {
    std::vector<T> values(buffer.size());
    buffer.download(values, stream());
    stream().synchronize();
    return values;
  }

 private:
  std::optional<cuda::Stream> stream_;
};

testing::AssertionResult throws(const std::function<void()>& action, const std::string& cause);

/// Names the first difference, where EXPECT_EQ would print the start of both.
template <class T>
testing::AssertionResult same(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual == expected) return testing::AssertionSuccess();
  std::size_t i = 0;
  while (i < actual.size() && i < expected.size() && actual[i] == expected[i]) ++i;
  return testing::AssertionFailure() << "element " << i << " of " << expected.size() << " differs";
}

}  // namespace gpukit::test

/// The statement must throw a gpukit::Error whose message holds `cause`.
#define EXPECT_ERROR(statement, cause) EXPECT_TRUE(::gpukit::test::throws([&] { statement; }, cause))
