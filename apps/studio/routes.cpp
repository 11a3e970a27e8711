#include "studio/routes.hpp"

#include "studio/page.hpp"

namespace flambeau::studio {
namespace {

/// Copying a value recurses, so its depth is bounded. The parser's callback could see to that, but with one it takes
/// time by the square of a list's length.
Json parse_request(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == ']' || c == '}')) --depth;
    if (!quoted && (c == '[' || c == '{') && ++depth > 32) throw Error("the request is nested too deeply");
  }
  return Json::parse(text);
}

Reply page_reply(const std::string& route) {
  const std::string name = route.empty() ? "index.html" : route,
                    extension = std::filesystem::path(name).extension().string();
  const std::map<std::string, std::string> types{
      {".html", "text/html"}, {".js", "text/javascript"}, {".css", "text/css"}, {".svg", "image/svg+xml"}};
  const std::optional<std::string_view> text = page_file(name);
  if (!text || !types.contains(extension)) return {"There is no such page.", "text/plain", 404};
  return {std::string(*text), types.at(extension) + "; charset=utf-8"};
}

}  // namespace

Reply as_json(const Json& json) { return {json.dump(-1, ' ', false, Json::error_handler_t::replace)}; }

void Routes::add(const std::string& name, std::function<Reply(const Json&)> answer) {
  add_upload(name,
             [answer = std::move(answer)](const Request& request) { return answer(parse_request(request.body)); });
}

void Routes::add_upload(const std::string& name, std::function<Reply(const Request&)> answer) {
  posts_["api/" + name] = std::move(answer);
}

void Routes::add_link(const std::string& name, std::function<Reply(const Request&)> answer) {
  links_["api/" + name] = std::move(answer);
}

void Routes::before_end(std::function<void()> action) { endings_.push_back(std::move(action)); }

Reply Routes::answer(const Request& request) const {
  const bool gets = request.method == "GET";
  const auto& answers = gets ? links_ : posts_;
  if (const auto found = answers.find(request.route); found != answers.end()) return found->second(request);
  return gets ? page_reply(request.route) : Reply{"There is no such request.", "text/plain", 404};
}

void Routes::end() const {
  for (const auto& action : endings_) action();
}

}  // namespace flambeau::studio
