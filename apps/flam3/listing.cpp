#include "listing.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

#include "cli/console.hpp"
#include "environment.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cli::flam3 {

Listing::Listing()
    : extras_(xml::read("<flame " + text("extras").value_or("") + "/>", "flame", "extras").front()),
      enclosed_(whole("enclosed", 1) != 0),
      with_edits_(!is_set("noedits")) {
  if (const std::optional<std::string> path = text("template")) template_.emplace(*path);
  const std::string offset = text("offset").value_or("0:0");
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): an overflow is not finite.
  if (std::sscanf(offset.c_str(), "%lf:%lf", &offset_x_, &offset_y_) != 2 || !std::isfinite(offset_x_ + offset_y_)) {
    throw Error(fmt::format("offset must be two numbers, X:Y, not \"{}\"", offset));
  }
}

void Listing::open(const std::string& tag, Tags tags) {
  if (tags == Tags::optional && !enclosed_) return;
  print(fmt::format("<{} version=\"FLAM3-{}\">\n", tag, version));
  closing_tag_ = "</" + tag + ">\n";
}

void Listing::close() const { print(closing_tag_); }

Markup Listing::shape(Flame flame) const {
  Markup markup(std::move(flame));
  if (template_) template_->apply(markup);
  return markup;
}

void Listing::shift(Markup& flame) const {
  const double cells_per_unit = flame.numbers("scale").front() * flame.numbers("supersample").front();
  const std::vector<double> center = flame.numbers("center");
  flame.set("center", fmt::format("{} {}", center.front() + offset_x_ / cells_per_unit,
                                  center.back() + offset_y_ / cells_per_unit));
}

void Listing::add(Markup flame) {
  for (const std::string& what : flame.lost()) {
    if (lost_.insert(what).second) warn("flam3 cannot express " + what);
  }
  if (!with_edits_) flame.forget_history();
  print(printer_.text_of(std::move(flame), extras_));
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  std::clearerr(stdout);
  throw Error("cannot write to standard output");
}

}  // namespace flambeau::cli::flam3
