#include "template.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <limits>
#include <sstream>
#include <system_error>

#include "environment.hpp"
#include "flambeau/error.hpp"
#include "flambeau/file.hpp"

namespace flambeau::cli::flam3 {
namespace {

/// What a template can set. A number below `least` counts as not given.
struct Setting {
  const char* name;
  double least = -std::numeric_limits<double>::infinity();
  const char* old_name = "";
};

constexpr double above_zero = std::numeric_limits<double>::min();
// clang-format off
constexpr auto template_settings = std::to_array<Setting>({
    {"size", 1}, {"zoom"}, {"background", 0}, {"quality", above_zero}, {"supersample", 1, "oversample"},
    {"passes", 1, "batches"}, {"filter", 0}, {"filter_shape"}, {"gamma_threshold", 0}, {"highlight_power", 0},
    {"estimator_radius", 0}, {"estimator_minimum", 0}, {"estimator_curve", 0}, {"palette_mode"},
    {"temporal_samples", 1}, {"temporal_filter_type"}, {"temporal_filter_width", above_zero}, {"temporal_filter_exp"},
    {"interpolation_type"}, {"palette_interpolation"}, {"hsv_rgb_palette_blend", 0}});
// clang-format on

/// The reader judges the values, on a flame that has nothing else wrong with it.
void check_settings(const std::map<std::string, std::string>& settings, const std::string& path) {
  const xml::Node trial{.name = "flame",
                        .attributes = {settings.begin(), settings.end()},
                        .children = {{.name = "xform", .attributes = {{"weight", "1"}, {"linear", "1"}}}}};
  const std::string source = "the template";
  const Entry entry = parse(xml::write(trial, ""), source, {.dialect = "flam3"}).front();
  if (!entry.flame) throw Error(path + entry.error.substr(entry.error.find(':', source.size() + 1)));
}

}  // namespace

Template::Template(const std::string& path)
    // flam3 resets these even if the template does not mention them.
    : settings_{
          {"interpolation", "linear"}, {"palette_interpolation", "hsv_circular"}, {"hsv_rgb_palette_blend", "0"}} {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(fmt::format("{}: {}", path, std::generic_category().message(errno)));
  std::ostringstream content;
  content << file.rdbuf();
  const std::vector<xml::Node> flames = xml::read(content.str(), "flame", "the template " + path);
  if (flames.empty()) throw Error(path + ": there is no <flame> in the template");
  if (flames.size() > 1) warn(path + ": only its first flame serves as the template");
  const xml::Node& flame = flames.front();

  for (const Setting& setting : template_settings) {
    const std::string* given = flame.find(setting.name);
    if (given == nullptr) given = flame.find(setting.old_name);
    const auto is_unset = [&](double number) { return number < setting.least; };
    if (given != nullptr && std::ranges::none_of(numbers_in(*given), is_unset)) settings_[setting.name] = *given;
  }
  // flam3 cannot tell the default shape from none.
  if (flame.value("filter_shape") == "gaussian") settings_.erase("filter_shape");
  check_settings(settings_, path);
}

void Template::apply(Markup& flame) const {
  const double height = flame.numbers("size").back();
  for (const auto& [name, value] : settings_) flame.set(name, value);
  flame.set("scale", fmt::format("{}", flame.numbers("scale").front() * (flame.numbers("size").back() / height)));
}

}  // namespace flambeau::cli::flam3
