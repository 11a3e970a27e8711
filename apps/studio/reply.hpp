#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "flambeau/error.hpp"

namespace flambeau::studio {

struct Reply {
  std::string body{};
  std::string type = "application/json";
  int status = 200;
  std::map<std::string, std::string> headers{};
  std::filesystem::path file{};  ///< If set, it is sent in place of the body.
};

/// A file is in the way. The page asks, and may then insist.
class Conflict : public Error {
 public:
  using Error::Error;
};

/// The page has named something that is no longer kept. It sends that again.
class Forgotten : public Error {
 public:
  using Error::Error;
};

}  // namespace flambeau::studio
