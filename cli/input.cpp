#include "input.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "flambeau/error.hpp"
#include "values.hpp"

namespace flambeau::cli {
namespace {

std::string read_standard_input() {
  constexpr std::size_t longest = std::size_t{1} << 30;
  std::string content;
  std::array<char, 65536> buffer{};
  while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), stdin)) {
    if (content.size() + size > longest) throw Error("standard input is longer than 1 GiB");
    content.append(buffer.data(), size);
  }
  if (std::ferror(stdin) != 0) throw Error("cannot read standard input: " + std::generic_category().message(errno));
  return content;
}

}  // namespace

Option Input::argument() {
  return {"FILE", "", "A flame file, or - for standard input", [this](const std::string& v) { path_ = read_name(v); }};
}

std::vector<Entry> Input::read() const {
  return is_standard_input() ? parse(read_standard_input(), name()) : load(path_);
}

std::string Input::name() const { return is_standard_input() ? "<stdin>" : path_.string(); }

std::string Input::stem() const { return is_standard_input() ? "flame" : path_.stem().string(); }

void Input::protect_from(const std::filesystem::path& output) const {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(output, ignored) &&
      std::filesystem::equivalent(is_standard_input() ? "/dev/stdin" : path_, output, ignored)) {
    throw Error("cannot write \"" + output.string() + "\": it is the input file");
  }
}

}  // namespace flambeau::cli
