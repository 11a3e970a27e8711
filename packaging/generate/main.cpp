// flambeau_generate ROOT [--check]: brings the generated files up to date, or fails if one is not.

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "flambeau/output.hpp"
#include "format/disk.hpp"
#include "generate.hpp"

namespace {

/// Whether the file was as it should be. Its text up to the end of `mark` is written by hand.
bool update(const std::filesystem::path& path, std::string_view mark, const std::string& generated, bool checks) {
  const std::string old = flambeau::format::read_bytes(path);
  const std::string text = old.substr(0, old.find(mark) + mark.size()) + generated;
  if (text == old) return true;
  if (checks) {
    fmt::print(stderr, "{} is out of date; run: cmake --build build --target generated\n", path.string());
  } else {
    flambeau::write_file(path, std::array{std::string_view(text)});
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace flambeau::generate;
  const std::filesystem::path root = argc > 1 ? argv[1] : ".";
  const bool checks = argc > 2;
  const bool has_records = update(root / "python/flambeau/_values.py", "", python_records(), checks);
  const bool has_tables =
      update(root / "docs/settings.md", "<!-- generated from here on -->\n", settings_tables(), checks);
  return checks && !(has_records && has_tables) ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
