#include "input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "flambeau/assets.hpp"
#include "flambeau/error.hpp"
#include "flambeau/formula.hpp"
#include "flambeau/replace.hpp"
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

Option VariationFiles::option() {
  return {.names = "--variation",
          .value = "FILE",
          .help = "Add the formula in FILE as a variation, named after the file; may be repeated",
          .set = [this](const std::string& v) { paths_.emplace_back(read_name(v)); },
          .many = true,
          .one_by_one = true};
}

std::vector<Variation> VariationFiles::load() const {
  std::vector<Variation> variations(paths_.size());
  std::ranges::transform(paths_, variations.begin(), load_variation);
  return variations;
}

Option assets_option(std::vector<std::filesystem::path>& folders) {
  return {.names = "--assets",
          .value = "DIR",
          .help = "Let flames read images from this folder too, and not only from their own; may be repeated",
          .set =
              [&folders](Text v) {
                if (std::error_code ignored; !std::filesystem::is_directory(read_name(v), ignored))
                  reject(v, "a folder");
                folders.emplace_back(v);
              },
          .many = true,
          .one_by_one = true};
}

void protect(const std::filesystem::path& input, std::string_view role, const std::filesystem::path& output) {
  std::error_code ignored;
  if (!is_regular_file(output, ignored) || !(equivalent(input, output, ignored) || same_file(input, output))) return;
  throw Error(fmt::format("cannot write \"{}\": it is the {} file", output.string(), role));
}

std::vector<Option> Input::with_options(std::vector<Option> own) {
  own.insert(own.begin(),
             {"FILE", "", "A flame or .chaos file, a picture that carries a flame, or - for standard input",
              [this](Text v) { path_ = read_name(v); }});
  own.insert(own.end(),
             {{"--dialect", "NAME",
               "Read as flam3, fractorium, apophysis7x, apophysis, houdini, jwildfire, chaotica or flambeau would "
               "(default: as its writer)",
               [this](Text v) { options_.dialect = read_name(v); }},
              {"--ignore-unknown", "", "Leave out unknown variations, with a warning",
               [this](Text) { options_.ignore_unknown = true; }},
              palette_.option(),
              variations_.option(),
              assets_option(assets_)});
  return own;
}

std::vector<Entry> Input::read(std::function<void(Flame&)> adjust) const {
  ReadOptions options = options_;
  options.adjust = std::move(adjust);
  options.formulas = variations_.load();
  options.palette = palette();
  options.assets = assets_;
  std::vector<Entry> entries =
      is_standard_input() ? parse(read_standard_input(), name(), options) : load(path_, options);
  for (const Entry& entry : entries) image_files_.insert(entry.image_files.begin(), entry.image_files.end());
  return entries;
}

std::pair<std::size_t, std::size_t> Input::range(std::optional<int> index, std::size_t flames) const {
  if (!index) return {0, flames};
  if (static_cast<std::size_t>(*index) >= flames) {
    throw Error(fmt::format("--index {} is out of range: {} has {} flame{}, counted from 0", *index, name(), flames,
                            flames == 1 ? "" : "s"));
  }
  return {*index, *index + 1};
}

std::string Input::name() const { return is_standard_input() ? "<stdin>" : path_.string(); }

std::string Input::stem() const { return is_standard_input() ? "flame" : path_.stem().string(); }

void Input::protect_from(const std::filesystem::path& output) const {
  protect(is_standard_input() ? "/dev/stdin" : path_, "input", output);
  palette_.protect_from(output);
  for (const std::filesystem::path& path : variations_.paths()) protect(path, "variation", output);
  for (const std::filesystem::path& path : image_files_) protect(path, "flame's image", output);
}

}  // namespace flambeau::cli
