#include "studio/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "flambeau/printable.hpp"
#include "flambeau/system.hpp"

namespace flambeau::studio {
namespace {

constexpr std::size_t most_bytes = std::size_t{64} << 20;
constexpr const char* loopback = "127.0.0.1";

/// It takes the same time wherever they differ.
bool begins_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= text[i] ^ secret[i];
  return differences == 0;
}

/// With any port, since a tunnel may use another.
bool is_own_host(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == loopback || host == "localhost" || host == "[::1]";
}

Reply plain(int status, std::string message) { return {std::move(message), "text/plain; charset=utf-8", status}; }

/// It is decided before the body is read.
std::optional<Reply> refusal(const httplib::Request& request, const std::string& prefix) {
  const std::string host = request.get_header_value("Host"), length = request.get_header_value("Content-Length");
  if (!is_own_host(host)) return plain(403, "The studio answers only to localhost.");
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return plain(403, "The studio answers only its own page.");
  }
  if (!begins_with_secret(request.path, prefix)) return plain(403, "Open the address that flambeau studio printed.");
  if (request.method != "GET" && request.method != "POST") return plain(405, "Only GET and POST are answered.");
  // The size of a body that comes in chunks, or compressed, is not known beforehand.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (request.method == "POST" && length.empty())) {
    return plain(411, "A request must be plain, and state its length.");
  }
  std::size_t bytes = 0;
  if (!length.empty() &&
      (std::from_chars(length.data(), length.data() + length.size(), bytes).ec != std::errc() || bytes > most_bytes)) {
    return plain(413, fmt::format("A request may have at most {} MiB.", most_bytes >> 20));
  }
  return std::nullopt;
}

/// Through a provider, because httplib would spend longer on compressing a plain body than we do on a preview.
void send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  if (!reply.file.empty()) {
    const auto file = std::make_shared<std::ifstream>(reply.file, std::ios::binary);
    response.set_content_provider(
        file_size(reply.file), reply.type.c_str(), [file](std::size_t at, std::size_t left, httplib::DataSink& sink) {
          std::string piece(std::min<std::size_t>(left, 1 << 20), '\0');
          return file->seekg(static_cast<std::streamoff>(at)).read(piece.data(), std::ssize(piece)) &&
                 sink.write(piece.data(), piece.size());
        });
  } else if (!reply.body.empty()) {
    const auto body = std::make_shared<std::string>(std::move(reply.body));
    response.set_content_provider(body->size(), reply.type.c_str(),
                                  [body](std::size_t at, std::size_t left, httplib::DataSink& sink) {
                                    return sink.write(body->data() + at, left);
                                  });
  }
}

}  // namespace

struct Server::State {
  httplib::Server http;
  std::string prefix = '/' + os::random_token() + '/';
  int port = 0;

  bool bind(int wanted) {
    port = wanted == 0 ? http.bind_to_any_port(loopback) : http.bind_to_port(loopback, wanted) ? wanted : -1;
    return port > 0;
  }
};

Server::Server(std::optional<int> port, std::function<Reply(const Request&)> answer)
    : state_(std::make_unique<State>()) {
  httplib::Server& http = state_->http;
  const std::string& prefix = state_->prefix;
  // Each open connection holds a thread, and a browser opens six.
  http.new_task_queue = [] { return new httplib::ThreadPool(32); };
  http.set_keep_alive_max_count(10000).set_tcp_nodelay(true).set_payload_max_length(most_bytes);
  // httplib's own choice would let another program share the port.
  http.set_socket_options(os::claim_port);
  http.set_default_headers({{"Content-Security-Policy",
                             "default-src 'self'; img-src 'self' blob:; media-src blob:; "
                             "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Referrer-Policy", "same-origin"},
                            {"Cache-Control", "no-store"}});
  http.set_pre_routing_handler([&prefix](const httplib::Request& request, httplib::Response& response) {
    // No reply is sent in parts, and httplib would trust a range that lies outside one.
    const_cast<httplib::Request&>(request).ranges.clear();
    std::optional<Reply> reply = refusal(request, prefix);
    if (!reply) return httplib::Server::HandlerResponse::Unhandled;
    reply->headers["Connection"] = "close";
    send(std::move(*reply), response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const auto handle = [&prefix, answer = std::move(answer)](const httplib::Request& request,
                                                            httplib::Response& response) {
    try {
      send(answer({request.method, request.path.substr(prefix.size()), request.body, request.get_param_value("name")}),
           response);
    } catch (const Conflict& conflict) {
      send(plain(409, conflict.what()), response);
    } catch (const Forgotten& forgotten) {
      send(plain(410, forgotten.what()), response);
    } catch (const std::exception& error) {
      send(plain(400, describe(error)), response);
    }
  };
  // std::regex recurses for each character that it matches, so the length is bounded.
  http.Get(".{0,99}", handle).Post(".{0,99}", handle);

  // The browser keeps edits by port, so the usual one is the same each time.
  constexpr int usual = 8642, tries = 20;
  for (int next = port.value_or(usual); !state_->bind(next); ++next) {
    if (port || next == usual + tries)
      throw Error(fmt::format("cannot listen on port {}; choose another with --port", next));
  }
}

Server::~Server() = default;

std::string Server::address() const { return fmt::format("http://{}:{}{}", loopback, state_->port, state_->prefix); }

void Server::run() {
  if (!state_->http.listen_after_bind()) throw Error("the studio's server has failed");
}

}  // namespace flambeau::studio
