#pragma once

#include <string>

#include <gtest/gtest.h>

#include "flambeau/error.hpp"

namespace flambeau::test {

inline ::testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess() << '"' << part << "\" is in: " << text;
  return ::testing::AssertionFailure() << '"' << part << "\" is not in: " << text;
}

/// Whether `action` throws an Error whose message has `cause` in it.
template <class Action>
::testing::AssertionResult refuses(const Action& action, const std::string& cause) {
  try {
    action();
  } catch (const Error& error) {
    return contains(error.what(), cause);
  }
  return ::testing::AssertionFailure() << "nothing was thrown, expected: " << cause;
}

}  // namespace flambeau::test
