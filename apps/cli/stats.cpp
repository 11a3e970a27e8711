#include "stats.hpp"

#include <array>

#include "console.hpp"
#include "flambeau/output.hpp"
#include "json.hpp"
#include "values.hpp"

namespace flambeau::cli {

Option StatsFile::option() {
  return {"--stats", "FILE", "Write counts and timings as JSON; - is standard output",
          [this](const std::string& v) { path = read_name(v); }};
}

void StatsFile::check(const Input& input, const Force& force) const {
  if (path.empty() || path == "-") return;
  input.protect_from(path);
  force.check(path, FileKind::statistics);
}

void StatsFile::write(const JobStats& total, double total_seconds) const {
  if (path.empty()) return;
  const std::string json = stats_json(total, total_seconds);
  path == "-" ? print(json) : write_file(path, std::array{std::string_view(json)});
}

void report_device(const std::string& asked, const DeviceInfo& device) {
  if (asked != "auto") return;
  report("rendered on " + device.id + " (" + device.description + ")");
  if (const std::string advice = advice_on(device); !advice.empty()) report(advice);
}

}  // namespace flambeau::cli
