#include "format/read_xform.hpp"

#include <fmt/core.h>

#include "flame/limits.hpp"
#include "flame/validate.hpp"
#include "format/attributes.hpp"
#include "format/read_variations.hpp"
#include "format/text.hpp"

namespace flambeau::format {
namespace {

void read_affine(Attributes& attributes, std::string_view name, Affine& m) {
  attributes.read({name}, {&m.a, &m.b, &m.c, &m.d, &m.e, &m.f});
}

void read_color(Attributes& attributes, const Dialect& dialect, Xform& xform) {
  if (const Attribute* color = attributes.take({"color"})) xform.color = numbers_of(*color, 1, 2).front();
  const Attribute* symmetry = attributes.take({"symmetry"});
  const Attribute* speed = attributes.take({"color_speed"});
  if (speed != nullptr) xform.color_speed = number_of(*speed);
  if (symmetry != nullptr && dialect.reads_symmetry) {
    const double value = number_of(*symmetry);
    if (speed == nullptr || speed < symmetry || !dialect.reads_color_speed) xform.color_speed = (1 - value) / 2;
    xform.animate = xform.animate && value <= 0;
  }
  attributes.read({"var_color"}, xform.direct_color);
  attributes.read({"opacity"}, xform.opacity);
  const Attribute* plot_mode = attributes.take({"plotmode"});
  if (plot_mode != nullptr && lower_case(trim(plot_mode->value)) == "off") xform.opacity = 0;
}

std::vector<double> read_xaos(Attributes& attributes) {
  const Attribute* row = attributes.take({"chaos"});
  if (row == nullptr) return {};
  std::vector<double> xaos = numbers_of(*row, 1, limits::xforms);
  if (xaos.size() == 1 && row->value.find(',') != std::string::npos) {
    throw Fault(row->line, fmt::format("chaos is {}, which could be one number with a decimal comma or two",
                                       in_quotes(row->value)));
  }
  while (!xaos.empty() && xaos.back() == 1) xaos.pop_back();
  return xaos;
}

}  // namespace

void read_xform(const Element& element, Layer& layer, Reading& reading) {
  const bool is_final = element.name == "finalxform";
  std::vector<Xform>& list = is_final ? layer.finals : layer.xforms;
  if (const int most = is_final ? limits::finals : limits::xforms; std::ssize(list) == most) {
    throw Fault(element.line, fmt::format("there are more than {} {}xforms", most, is_final ? "final " : ""));
  }
  Attributes attributes(element);
  Xform xform{.weight = 0, .animate = !is_final};
  if (reading.dialect.alternates_color && !is_final) xform.color = static_cast<double>(list.size() % 2);
  attributes.read({"name"}, xform.name);
  attributes.read({"weight"}, xform.weight);
  read_affine(attributes, "coefs", xform.affine);
  read_affine(attributes, "post", xform.post);
  read_color(attributes, reading.dialect, xform);
  attributes.read({"animate"}, xform.animate);
  xform.xaos = read_xaos(attributes);
  bool enabled = true;
  attributes.read({"enabled"}, enabled);
  if (is_final && !enabled) return;
  if (is_final) {
    xform.weight = Xform{}.weight;
    xform.xaos.clear();
  }
  attributes.take({"animate_origin", "motion_frequency", "motion_offset", "var_order"});
  xform.variations = read_variations(attributes, reading);
  at_line(element.line, [&] { validate(xform); });
  list.push_back(std::move(xform));
}

}  // namespace flambeau::format
