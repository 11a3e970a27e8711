#include "convert.hpp"
#include "flambeau/assets.hpp"
#include "flambeau/batch.hpp"
#include "flambeau/edit.hpp"
#include "flambeau/file.hpp"
#include "flambeau/printable.hpp"
#include "flambeau/replace.hpp"
#include "flambeau/revise.hpp"
#include "request.hpp"

namespace flambeau::python {
namespace {

using Flames = std::vector<Flame>;
using Paths = std::vector<std::filesystem::path>;

/// For warnings, which Python prints as they are.
std::vector<std::string> all_printable(std::vector<std::string> texts) {
  for (std::string& text : texts) text = printable(text);
  return texts;
}

/// For each entry, its flame or None, its error, and what is not supported.
nb::list entries_to_python(const std::vector<Entry>& entries) {
  nb::list result;
  for (const Entry& entry : entries) {
    result.append(nb::make_tuple(entry.flame ? to_python(*entry.flame) : nb::none(), to_python(printable(entry.error)),
                                 to_python(all_printable(entry.unsupported))));
  }
  return result;
}

Flames all_as_they_are(nb::handle given) {
  const Place place{.argument = "flames"};
  Flames flames;
  for (const nb::handle flame : read_items(given, place)) {
    flames.push_back(as_it_is(flame, {.parent = &place, .index = flames.size()}));
  }
  return flames;
}

ReadOptions read_options(nb::handle dialect, nb::handle ignore_unknown, nb::handle formulas, nb::handle assets) {
  return {.dialect = from_python<std::string>(dialect, "dialect"),
          .ignore_unknown = from_python<bool>(ignore_unknown, "ignore_unknown"),
          .formulas = from_python<std::vector<Variation>>(formulas, "variations"),
          .assets = from_python<Paths>(assets, "assets")};
}

void bind_files(nb::module_& module) {
  define(module, "asset_folders", [](nb::handle file, nb::handle assets) {
    nb::list names;
    for (const auto& folder : asset_folders(path_from(file), from_python<Paths>(assets, "assets"))) {
      names.append(nb::bytes(folder.c_str()));
    }
    return names;
  });
  define(module, "load",
         [](nb::handle given, nb::handle dialect, nb::handle ignore_unknown, nb::handle formulas, nb::handle assets) {
           const std::filesystem::path path = path_from(given);
           const ReadOptions options = read_options(dialect, ignore_unknown, formulas, assets);
           return entries_to_python(without_gil([&] { return load(path, options); }));
         });
  define(module, "parse",
         [](const nb::bytes& bytes, nb::handle dialect, nb::handle ignore_unknown, nb::handle formulas,
            nb::handle assets) {
           const std::string_view content(bytes.c_str(), bytes.size());
           const ReadOptions options = read_options(dialect, ignore_unknown, formulas, assets);
           return entries_to_python(without_gil([&] { return parse(content, "<text>", options); }));
         });
  define(module, "to_xml", [](nb::handle given, nb::handle wanted) {
    const auto dialect = from_python<std::string>(wanted, "dialect");
    const auto flames = all_as_they_are(given);
    Document document = without_gil([&] { return to_xml(flames, dialect); });
    for (std::vector<std::string>& lost : document.lost) lost = all_printable(lost);
    return nb::make_tuple(to_python(document.xml), to_python(document.lost));
  });
  define(module, "save", [](nb::handle given, nb::handle name, nb::handle dialect, nb::handle force) {
    const auto flames = all_as_they_are(given);
    const std::filesystem::path path = path_from(name);
    const FlameSaveOptions options{from_python<std::string>(dialect, "dialect"), from_python<bool>(force, "force")};
    SavedFlames saved = without_gil([&] { return advising(force_name, [&] { return save(flames, path, options); }); });
    for (std::vector<std::string>& lost : saved.lost) lost = all_printable(lost);
    const std::string written = saved.path.string();
    return nb::make_tuple(nb::bytes(written.data(), written.size()), to_python(saved.lost));
  });
}

void bind_breeding(nb::module_& module) {
  define(module, "flame_families", [] { return to_python(flame_families()); });
  define(module, "random_flame", [](std::uint64_t seed, nb::handle size, nb::handle given) {
    const auto sides = from_python<Size>(size, "size");
    const auto options = from_python<BreedOptions>(given, "options");
    return to_python(without_gil([&] { return random_flame(seed, sides[0], sides[1], options).flame; }));
  });
  define(module, "breed", [](nb::handle flames, std::uint64_t seed, nb::handle given) {
    const auto parents = from_python<Flames>(flames, "parents");
    const auto options = from_python<BreedOptions>(given, "options");
    return to_python(without_gil([&] {
      return (parents.size() == 2 ? cross(parents[0], parents[1], seed, options) : mutate(parents.at(0), seed, options))
          .flame;
    }));
  });
  define(module, "breed_batch",
         [](Watch& watch, nb::handle firsts, nb::handle seconds, nb::handle count, std::uint64_t seed, nb::handle size,
            nb::handle given, int threads) {
           const auto parents = from_python<Flames>(firsts, "parents"), mates = from_python<Flames>(seconds, "mates");
           const Size sides = size.is_none() ? Size() : from_python<Size>(size, "size");
           const BatchOptions options{.count = from_python<int>(count, "count"),
                                      .seed = seed,
                                      .width = sides[0],
                                      .height = sides[1],
                                      .breed = from_python<BreedOptions>(given, "options"),
                                      .threads = threads,
                                      .progress = watch.progress()};
           nb::list batch;
           for (const Bred& bred : without_gil([&] { return breed_batch(parents, mates, options); })) {
             batch.append(nb::make_tuple(to_python(bred.flame), bred.dull));
           }
           return batch;
         });
  define(module, "framed", [](nb::handle given) {
    auto flame = from_python<Flame>(given, "flame");
    without_gil([&] { auto_frame(flame); });
    return to_python(flame.camera);
  });
}

}  // namespace

void bind_flames(nb::module_& module) {
  // One of each record as C++ makes it, so that the dataclasses can be held to the same defaults.
  define(module, "defaults", [] {
    const Xform xform{.variations = {Variation{}}};
    Flame flame{.layers = {Layer{.xforms = {xform}}}};
    flame.tone.curves[0].points.emplace_back();
    flame.tracks.emplace_back();
    return nb::make_tuple(to_python(flame), to_python(BreedOptions{}));
  });
  define(module, "validate", [](nb::handle flame) { from_python<Flame>(flame, "flame").validate(); });
  define(module, "resized",
         [](nb::handle given, nb::handle size) { return to_python(resized(as_it_is(given), size)); });
  define(module, "posed", [](nb::handle flame) { return to_python(posed(as_it_is(flame))); });
  bind_files(module);
  bind_breeding(module);
}

}  // namespace flambeau::python
