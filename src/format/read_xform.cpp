#include "format/read_xform.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flame/limits.hpp"
#include "format/declared.hpp"
#include "format/extras.hpp"
#include "format/jwildfire.hpp"
#include "format/motions.hpp"
#include "format/read_variations.hpp"
#include "format/strangers.hpp"
#include "format/text.hpp"
#include "format/unsupported.hpp"
#include "variations/validate.hpp"

namespace flambeau::format {
namespace {

void read_color(Attributes& attributes, const Dialect& dialect, Xform& xform) {
  if (const Attribute* color = attributes.take({"color"})) xform.color = numbers_of(*color, 1, 2).front();
  const Attribute* symmetry = attributes.take({"symmetry"});
  const Attribute* speed = attributes.take({"color_speed"});
  if (speed != nullptr) xform.color_speed = number_of(*speed);
  if (symmetry != nullptr && dialect.reads_symmetry) {
    const double value = number_of(*symmetry);
    if (speed == nullptr || speed < symmetry || dialect.jwildfire) xform.color_speed = (1 - value) / 2;
    xform.animate = xform.animate && value <= 0;
  }
}

std::vector<double> read_xaos(Attributes& attributes) {
  const Attribute* row = attributes.take({"chaos"});
  if (row == nullptr) return {};
  std::vector<double> xaos = numbers_of(*row, 1, limits::xforms);
  if (xaos.size() == 1 && row->value.find(',') != std::string::npos) {
    throw Fault(row->line, fmt::format("chaos is {}, which could be one number with a decimal comma or two",
                                       in_quotes(row->value)));
  }

  return xaos;
}

/// Drops what has no effect, so that equal pictures have equal xforms.
void tidy(Xform& xform, bool is_final, bool is_backdrop) {
  while (!xform.xaos.empty() && (is_final || xform.xaos.back() == 1)) xform.xaos.pop_back();
  if (is_final && !is_backdrop) xform.weight = Xform{}.weight;
}

}  // namespace

void read_xform(const Element& element, Layer& layer, Reading& reading) {
  if (std::ranges::any_of(element.children, [](const Element& child) { return child.name == "variationgroup"; })) {
    return read_xform(jwildfire::with_groups_unpacked(element), layer, reading);
  }
  // A background xform is read as a final is, but its weight counts.
  const bool is_final = element.name != "xform", is_backdrop = element.name == "bgxform";
  std::vector<Xform>& list = is_backdrop ? layer.backdrops : is_final ? layer.finals : layer.xforms;
  if (const int most = is_final ? limits::finals : limits::xforms; std::ssize(list) == most) {
    throw Fault(element.line, fmt::format("there are more than {} {}xforms", most,
                                          is_backdrop ? "background "
                                          : is_final  ? "final "
                                                      : ""));
  }
  Attributes attributes(element);
  Xform xform{.weight = 0, .animate = !is_final};
  if (reading.dialect.alternates_color && (!is_final || reading.dialect.flavor == Flavor::flam3)) {
    xform.color = static_cast<double>(layer.xforms.size() % 2);
  }
  // In JWildfire the finals of an inner flame move the colour unless they say otherwise.
  if (reading.dialect.jwildfire && is_final && reading.level == 0) xform.color_type = ColorType::none;
  read_color(attributes, reading.dialect, xform);
  xform.xaos = read_xaos(attributes);
  read_settings(attributes, reading.dialect, xform);
  const Attribute* plot_mode = attributes.take({"plotmode"});
  if (plot_mode != nullptr && lower_case(trim(plot_mode->value)) == "off") xform.opacity = 0;
  if (is_final && reading.dialect.flavor == Flavor::flam3) xform.animate = false;
  attributes.take({"enabled"});
  if (!reading.dialect.exact) tidy(xform, is_final, is_backdrop);
  if (reading.dialect.jwildfire) jwildfire::read_xform(element, attributes, xform);
  using Owner = Address::Owner;
  const Address place{is_backdrop ? Owner::backdrops
                      : is_final  ? Owner::finals
                                  : Owner::xforms,
                      reading.layer, list.size()};
  if (reading.dialect.jwildfire) reading.curves.read_xform(attributes, place, xform);
  // A list of the variations, in the order that they have anyway.
  attributes.take({"var_order"});
  read_variations(attributes, reading, xform);
  const std::vector<std::string> beside_motions = read_motions(element, attributes, place, xform, reading);
  note_strangers(attributes, reading);
  if (reading.dialect.jwildfire) jwildfire::note_weightless_strangers(attributes, reading.unsupported);
  note_unsupported_in_xform(collect_extras(element, attributes, reading.dialect), reading.unsupported);
  if (xform.field.type == Field::Type::image_map && xform.field.image.empty())
    reading.unsupported.insert("JWildfire's own picture, for a weighting field that names no image");
  take_orphans(attributes, xform.variations, reading);
  xform.extras = collect_extras(element, attributes, reading.dialect);
  xform.extras.elements.insert(xform.extras.elements.end(), beside_motions.begin(), beside_motions.end());
  at_line(element.line, [&] { validate(xform); });
  list.push_back(std::move(xform));
}

}  // namespace flambeau::format
