#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "flambeau/file.hpp"
#include "flambeau/picture_job.hpp"
#include "flame/address.hpp"
#include "flame/images.hpp"
#include "flame/visit.hpp"
#include "format/inner_flame.hpp"
#include "format/text.hpp"
#include "format/xml.hpp"

namespace flambeau {
namespace {

using Credits = std::vector<std::pair<std::string, std::string>>;

/// Such as /home/me, ~/flames, C:\Flames, \\server or file:///home.
bool is_local_path(std::string_view text) {
  const bool has_drive = text.size() > 2 && text[1] == ':' && (text[2] == '/' || text[2] == '\\');
  return has_drive || text.starts_with('/') || text.starts_with("~/") || text.starts_with("\\\\") ||
         format::lower_case(text).starts_with("file:");
}

/// Unlike "AC/DC" or a date.
bool names_folders(std::string_view name) {
  const std::size_t last = name.find_last_of("/\\");
  if (last == std::string_view::npos) return false;
  const bool has_several = std::ranges::count(name, '/') > 1 && name.find_first_not_of("0123456789/ ") < last;
  const bool has_extension = format::lower_case(name.substr(last)).find(".fla") != std::string::npos;
  return is_local_path(name) || name[last] == '\\' || name.starts_with('~') || has_several || has_extension;
}

void add_credit(Credits& credits, const std::string& name, std::string_view value) {
  constexpr auto names =
      std::to_array<std::string_view>({"nick", "url", "author", "meta_info_author", "copyright", "license", "licence"});
  const auto is_given = [&](const auto& credit) { return format::lower_case(credit.first) == name; };
  if (std::ranges::count(names, name) == 0 || value.empty() || is_local_path(value)) return;
  if (std::ranges::none_of(credits, is_given)) credits.emplace_back(name, value);
}

/// The latest edit that is signed, or null.
const format::Element* signed_edit(const format::Element& edit) {
  if (!edit.value("nick").empty() || !edit.value("url").empty()) return &edit;
  for (const format::Element& earlier : edit.children) {
    if (const format::Element* found = earlier.name == "edit" ? signed_edit(earlier) : nullptr) return found;
  }
  return nullptr;
}

Credits credits_in(const Extras& extras) {
  Credits credits;
  for (const auto& [name, value] : extras.attributes) add_credit(credits, format::lower_case(name), value);
  for (const std::string& element : extras.elements) {
    if (!element.starts_with("<edit")) continue;
    format::scan_xml(element, std::array{std::string_view("edit")}, [&](const format::Element& history, const auto&) {
      const format::Element* edit = signed_edit(history);
      // One artist's name must not get another's address.
      const auto is_other = [&](const auto& own) { return own.first == "nick" && own.second != edit->value("nick"); };
      if (edit == nullptr || std::ranges::any_of(credits, is_other)) return;
      for (const char* name : {"nick", "url"}) add_credit(credits, name, edit->value(name));
    });
  }
  return credits;
}

}  // namespace

Flame shareable(Flame flame) {
  if (names_folders(flame.name)) flame.name.erase(0, flame.name.find_last_of("/\\") + 1);
  flame.extras = {credits_in(flame.extras)};
  flame.original = {};
  strip_images(flame);
  for (Layer& layer : flame.layers) {
    layer.name = {};
    layer.extras = {};
    for (auto* const xforms : {&layer.xforms, &layer.finals, &layer.backdrops}) {
      for (Xform& xform : *xforms) {
        xform.name = {};
        xform.extras = {};
      }
    }
  }
  drop_untracked_dormant(flame);
  for_each_variation(flame, format::make_inner_flame_shareable);
  return flame;
}

std::map<std::string, std::string> picture_text(const Flame& flame,
                                                const std::function<std::string(const Flame&)>& write) {
  Flame shared = shareable(flame);
  // A downloaded flame could name a private picture beside it, and use it so faintly that nobody sees it.
  format::drop_images(shared);
  const std::string written = write ? write(shared) : "";
  return {{"flam3_genome", written.empty() ? to_xml({&shared, 1}).xml : written}};
}

}  // namespace flambeau
