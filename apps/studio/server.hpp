#pragma once

// HTTP on the loopback address, for whoever has the printed address and nobody else.

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "studio/reply.hpp"

namespace flambeau::studio {

struct Request {
  std::string method, route;  ///< The route is what follows the token and its slash.
  const std::string& body;
  std::string name;  ///< The query's `name`.
};

class Server {
 public:
  /// Port 0 is any. Without one it takes the first that is free from the usual one on. `answer` is called on many
  /// threads, and what it throws goes to the page as a message.
  Server(std::optional<int> port, std::function<Reply(const Request&)> answer);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  std::string address() const;
  void run();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flambeau::studio
