#include "breed_settings.hpp"

#include <algorithm>

#include "device_options.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cli {
namespace {

using Action = BreedSettings::Action;

void take_argument(BreedSettings& s, Text word) {
  if (!s.action) {
    s.action =
        read_choice<Action>(word, {{"random", Action::random}, {"mutate", Action::mutate}, {"cross", Action::cross}});
  } else if (s.files == static_cast<int>(*s.action)) {
    throw Error('"' + word + "\" is one file too many; random takes none, mutate one, and cross one or two");
  } else {
    s.inputs[s.files++].with_options({}).front().set(word);
  }
}

std::vector<std::string> read_names(Text list) {
  std::vector<std::string> names;
  for (std::size_t begin = 0, end = 0; begin <= list.size(); begin = end + 1) {
    end = std::min(list.find(',', begin), list.size());
    names.push_back(read_name(list.substr(begin, end - begin)));
  }
  return names;
}

std::vector<std::string> read_variations(Text list) {
  std::vector<std::string> names;
  for (const std::string& name : read_names(list)) {
    const std::vector<std::string> named = name == "flam3" ? flam3_variations() : std::vector{name};
    names.insert(names.end(), named.begin(), named.end());
  }
  return names;
}

void read_size_into(auto& sized, Text text) {
  const Size size = read_size(text);
  sized.width = size.width;
  sized.height = size.height;
}

int read_symmetry(Text text) {
  constexpr int most = 100;
  return text.starts_with('-') ? -read_int(text.substr(1), 1, most) : read_int(text, 1, most);
}

bool names_a_picture(const std::filesystem::path& path) {
  try {
    return path.has_extension() && !depths_of(path).empty();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::vector<Option> BreedSettings::command_options() {
  std::vector<Option> all{
      {"ACTION", "", "random, mutate FILE, or cross FILE [FILE]", [this](Text v) { take_argument(*this, v); }, true},
      {"-o,--output", "OUT", "The flame file to write", [this](Text v) { output = read_name(v); }, false, true},
      {"--count", "N", "How many flames (default: 16)",
       [this](Text v) { batch.count = read_int(v, 1, BatchOptions::most); }},
      {"--seed", "N", "One seed gives the same flames (default: 0)", [this](Text v) { batch.seed = read_whole(v); }},
      {"--size", "WxH", "Size in pixels (default: 1600x1200, or the parent's)",
       [this](Text v) { read_size_into(batch, v); }},
      {"--index", "N", "The parent, counting from 0 (default: each in turn)",
       [this](Text v) { index = read_int(v, 0); }},
      {"--mate", "N", "The second parent of a cross, in the last FILE", [this](Text v) { mate = read_int(v, 0); }},
      {"--method", "NAME",
       "For random flames: a family, such as julian or gnarl. To mutate: all_vars, one_xform, add_symmetry, "
       "post_xforms, color_palette, delete_xform, all_coefs, add_xform "
       "or final_xform. To cross: union, interpolate or alternate (default: by chance)",
       [this](Text v) { batch.breed.family = batch.breed.method = read_name(v); }},
      {"--keep", "A,B,...", "What a mutation leaves as it is: palette, camera, and xforms such as xforms.0 or finals.0",
       [this](Text v) { std::ranges::copy(read_names(v), std::back_inserter(batch.breed.kept)); }},
      {"--strength", "S", "How far a mutation moves numbers, up to 1 (default: 0.3)",
       [this](Text v) { batch.breed.strength = read_positive(v); }},
      {"--variations", "A,B,...", "Bring in only these; flam3 stands for all that flam3 has",
       [this](Text v) { batch.breed.variations = read_variations(v); }},
      {"--exclude", "A,B,...", "Never bring in these variations",
       [this](Text v) { batch.breed.excluded = read_variations(v); }},
      {"--max-xforms", "N", "The most xforms in a layer", [this](Text v) { batch.breed.most_xforms = read_int(v, 1); }},
      {"--symmetry", "N", "N-fold, with a mirror if negative; 1 is none (default: by chance)",
       [this](Text v) { batch.breed.symmetry = read_symmetry(v); }},
      {"--builtin-palette", "NAME", "Give every flame this palette, such as dusk or lagoon",
       [this](Text v) { batch.palette = named_palette(v); }},
      {"--tries", "N", "The most candidates to judge for each flame (default: 30)",
       [this](Text v) { batch.breed.tries = read_int(v, 1); }},
      {"--sheet", "FILE", "The contact sheet, .png or .jpg (default: OUT-sheet.png)",
       [this](Text v) { sheet = read_name(v); }},
      {"--no-sheet", "", "Write the flames alone", [this](Text) { no_sheet = true; }},
      {"--thumbnail", "WxH", "The size of a picture on the sheet (default: 320x240)",
       [this](Text v) { read_size_into(thumbnails, v); }},
      {"--thumbnail-quality", "Q", "Its samples per pixel (default: 100)",
       [this](Text v) { thumbnails.quality = read_positive(v); }},
      force.option()};
  // The options that say how to read apply to both files.
  const std::vector<Option> first = inputs[0].with_options({}), second = inputs[1].with_options({});
  for (std::size_t i = 1; i < first.size(); ++i) {
    all.push_back(first[i]);
    all.back().set = [one = first[i].set, other = second[i].set](Text v) {
      one(v);
      other(v);
    };
  }
  return with_device_options(std::move(all), device, batch.threads);
}

std::filesystem::path BreedSettings::sheet_path() const {
  return sheet.empty() ? output.parent_path() / (output.stem().string() + "-sheet.png") : sheet;
}

void BreedSettings::check() const {
  if (action != Action::random && files == 0) throw Error("mutate and cross need a FILE with the parents");
  if (action == Action::random && index) throw Error("--index is for mutate and cross");
  if (action != Action::mutate && !batch.breed.kept.empty()) throw Error("--keep is for mutate");
  if (action != Action::cross && mate) throw Error("--mate is for cross");
  if (no_sheet && !sheet.empty()) throw Error("--sheet and --no-sheet cannot be combined");
  for (const Input& input : inputs) input.protect_from(output);
  if (names_a_picture(output)) {
    throw Error('"' + output.string() + "\" would hold flames, not a picture; --sheet names the picture");
  }
  force.check(output, FileKind::flames, static_cast<std::size_t>(batch.count));
  if (no_sheet) return;
  thumbnails.check(batch.count);
  for (const Input& input : inputs) input.protect_from(sheet_path());
  if (same_file(output, sheet_path()))
    throw Error('"' + output.string() + "\" cannot be both the flames and the sheet");
  check_savable(sheet_path());
  sheet.empty() ? force.check(sheet_path(), sheet_key) : force.check(sheet, FileKind::picture);
}

}  // namespace flambeau::cli
