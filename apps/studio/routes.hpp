#pragma once

// What the page may ask for, by name.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "studio/flame_json.hpp"
#include "studio/server.hpp"

namespace flambeau::studio {

Reply as_json(const Json& json);

/// It is filled before the server starts. Its answers are then called on many threads.
class Routes {
 public:
  /// For a POST to api/NAME, whose body is JSON.
  void add(const std::string& name, std::function<Reply(const Json&)> answer);
  /// For one whose body is a file.
  void add_upload(const std::string& name, std::function<Reply(const Request&)> answer);
  /// For a GET, which a link or a picture can make.
  void add_link(const std::string& name, std::function<Reply(const Request&)> answer);
  /// `action` runs before a signal ends the process.
  void before_end(std::function<void()> action);

  /// Any other GET is for one of the page's files.
  Reply answer(const Request& request) const;
  void end() const;

 private:
  std::map<std::string, std::function<Reply(const Request&)>> posts_, links_;
  std::vector<std::function<void()>> endings_;
};

}  // namespace flambeau::studio
