#include <fmt/format.h>

#include <array>
#include <memory>

#include "command.hpp"
#include "console.hpp"
#include "edit_options.hpp"
#include "flambeau/output.hpp"
#include "flambeau/tracks.hpp"
#include "force.hpp"
#include "input.hpp"
#include "values.hpp"
#include "xform_option.hpp"

namespace flambeau::cli {
namespace {

struct ConvertSettings {
  Input input;
  std::filesystem::path output;
  std::string dialect;
  Force force;
  XformOption xforms;
  SetOption settings;
  std::vector<Track> curves;
};

int run_convert(const ConvertSettings& settings) {
  if (!settings.output.empty()) {
    settings.input.protect_from(settings.output);
    check_writable(settings.output);
  }
  std::vector<Entry> entries = settings.input.read([&](Flame& flame) {
    settings.xforms.adjust(flame);
    settings.settings.adjust(flame);
  });
  std::vector<Flame> flames;
  std::vector<std::string> positions;
  for (Entry& entry : entries) {
    if (!entry.flame) {
      report(entry.error);
      continue;
    }
    flames.push_back(std::move(*entry.flame));
    positions.push_back(fmt::format("{}:{}", settings.input.name(), entry.line));
    for (const std::string& feature : entry.unsupported) {
      report(fmt::format("{}: warning: not implemented, so the result may be drawn without {}", positions.back(),
                         feature));
    }
  }
  for (const Track& curve : settings.curves) add_track(flames, curve);
  const Document document = to_xml(flames, settings.dialect);
  for (std::size_t i = 0; i < flames.size(); ++i) {
    for (const std::string& feature : document.lost[i]) {
      report(fmt::format("{}: warning: {} cannot express {}", positions[i], settings.dialect, feature));
    }
  }
  if (flames.empty()) return exit_failure;
  if (settings.output.empty()) {
    print(document.xml);
  } else {
    settings.force.check(settings.output, FileKind::flames, flames.size());
    write_file(settings.output, std::array{std::string_view(document.xml)});
  }
  if (flames.size() == entries.size()) return 0;
  report(fmt::format("{} of {} flames were left out", entries.size() - flames.size(), entries.size()));
  return exit_failure;
}

}  // namespace

Command convert_command() {
  const auto settings = std::make_shared<ConvertSettings>();
  ConvertSettings& s = *settings;
  return {"convert", "Write the flames of a file as flame XML",
          s.input.with_options(
              {{"-o,--output", "OUT", "The file to write (default: standard output)",
                [&s](const std::string& v) { s.output = read_name(v); }},
               {"--to", "DIALECT",
                "flam3, fractorium, apophysis7x, apophysis, jwildfire or flambeau (default: each flame's own)",
                [&s](const std::string& v) {
                  to_xml({}, read_name(v));  // Refuses a dialect that cannot be written.
                  s.dialect = v;
                }},
               s.xforms.option(),
               s.xforms.layer_option(),
               s.settings.option(),
               curve_option(s.curves),
               s.force.option()}),
          "  flambeau convert pack.flame --to flam3 -o pack.flam3\n"
          "  flambeau convert ember.flame --curve zoom=0:0,8:6 -o dive.flame\n"
          "  flambeau convert picture.png -o picture.flame\n"
          "  flambeau convert ember.flame --palette sunsets.ugr:Dusk -o dusk.flame",
          [settings] { return run_convert(*settings); }};
}

}  // namespace flambeau::cli
