#pragma once

#include <string>

#include "flambeau/error.hpp"

namespace flambeau::format {

/// An Error at a line of the text being read. Whoever knows the file's name puts both in front of the message.
class Fault : public Error {
 public:
  Fault(int line, const std::string& cause) : Error(cause), line_(line) {}
  int line() const { return line_; }

 private:
  int line_;
};

/// Runs `action`, and gives `line` to any Error that has none.
template <class Action>
auto at_line(int line, Action action) {
  try {
    return action();
  } catch (const Fault&) {
    throw;
  } catch (const Error& error) {
    throw Fault(line, error.what());
  }
}

}  // namespace flambeau::format
