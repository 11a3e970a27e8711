#include "studio/pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>

#include "flambeau/error.hpp"
#include "flambeau/printable.hpp"
#include "flambeau/system.hpp"
#include "flambeau/xml.hpp"
#include "studio/files.hpp"
#include "studio/images.hpp"

namespace flambeau::studio {
namespace {

/// Another build may read a flame that this one cannot.
const std::string& index_heading() {
  static const std::string heading = "Flambeau library " + stamp_of(os::program_path());
  return heading;
}

constexpr std::array card_fields{&Card::print,  &Card::shape,      &Card::look, &Card::name,
                                 &Card::author, &Card::variations, &Card::error};

std::string card_text(std::string_view text) {
  constexpr std::size_t longest = 2000;
  return printable(text.substr(0, longest));
}

/// Electric Sheep and JWildfire name one in the flame's tag, and flam3 in its latest edit.
std::string author_of(const Flame& flame) {
  for (const auto& [name, value] : flame.extras.attributes) {
    if ((name == "nick" || name == "author" || name == "meta_info_author") && !value.empty()) return value;
  }
  for (const std::string& element : flame.extras.elements) {
    if (!element.starts_with("<edit")) continue;
    try {
      for (const xml::Node& edit : xml::read(element, "edit", "")) return edit.value("nick");
    } catch (const Error&) {
      continue;  // A damaged history names nobody.
    }
  }
  return "";
}

std::string shape_of(const Flame& flame) {
  std::string bytes;
  for (const Layer& layer : flame.layers) {
    for (const Xform& xform : layer.xforms) {
      const Affine& m = xform.affine;
      const std::array numbers{m.a, m.b, m.c, m.d, m.e, m.f};
      bytes.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
      for (const Variation& variation : xform.variations) bytes += variation.name;
    }
  }
  return id_of(bytes);
}

/// Notes in `pack` the stamps of its images.
Card card_of(const Entry& entry, Pack& pack) {
  Card card{.print = "broken", .name = card_text(entry.name), .error = card_text(entry.error)};
  for (const std::string& name : entry.variations) card.variations += (card.variations.empty() ? "" : ", ") + name;
  card.variations = card_text(card.variations);
  if (!entry.flame) return card;
  const Flame& flame = *entry.flame;
  card.print = id_of(flame.original.text.empty() ? json_of(flame).dump(-1, ' ', false, Json::error_handler_t::replace)
                                                 : flame.original.text);
  card.shape = shape_of(flame);
  card.author = card_text(author_of(flame));
  std::string sources = card.print;
  for (const auto& image : entry.image_files)
    sources += image.string() + (pack.stamps[image.string()] = stamp_of(image));
  card.look = id_of(sources);
  return card;
}

bool is_only_for_flames(const std::string& extension) {
  return extension == ".flame" || extension == ".flam3" || extension == ".chaos";
}

/// Takes fields that each end in a zero byte, which no path has. Throws an Error where there is none.
class IndexFields {
 public:
  explicit IndexFields(std::string_view bytes) : rest_(bytes) {}

  std::string text() {
    const std::size_t end = rest_.find('\0');
    if (end == std::string_view::npos) throw Error("the index ends");
    std::string field(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return field;
  }

  std::size_t count() {
    const std::string digits = text();
    std::size_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
      throw Error("the index is damaged");
    return number;
  }

 private:
  std::string_view rest_;
};

}  // namespace

bool Pack::is_current() const {
  return std::ranges::all_of(stamps, [](const auto& each) { return stamp_of(each.first) == each.second; });
}

std::optional<std::size_t> Pack::place_of(const std::string& print) const {
  const auto found = std::ranges::find(cards, print, &Card::print);
  return found == cards.end() ? std::nullopt : std::optional<std::size_t>(found - cards.begin());
}

bool may_be_pack(const std::filesystem::path& path) {
  const std::string extension = lower_extension(path);
  return is_only_for_flames(extension) || extension == ".xml" || extension == ".png" || extension == ".jpg" ||
         extension == ".jpeg" || extension == ".exr";
}

OpenPack open_pack(const std::filesystem::path& path, const std::vector<std::filesystem::path>& assets) {
  OpenPack open{{path, {{path.string(), stamp_of(path)}}}};
  try {
    open.entries = load_to_edit(path, assets);
  } catch (const std::exception& error) {
    if (is_only_for_flames(lower_extension(path))) open.entries = {{.error = describe(error)}};
    // Leave to read it may be given without its stamp changing.
    if (!std::ifstream(path)) open.pack.stamps[path.string()] = "unread";
  }
  std::map<std::string, int> repeats;
  for (const Entry& entry : open.entries) {
    Card card = card_of(entry, open.pack);
    if (const int earlier = repeats[card.print]++; earlier > 0) card.print += fmt::format("+{}", earlier);
    open.pack.cards.push_back(std::move(card));
  }
  return open;
}

std::string bytes_of_packs(const Packs& packs) {
  std::string bytes;
  const auto add = [&](std::string_view field) { bytes.append(field) += '\0'; };
  add(index_heading());
  for (const auto& [id, pack] : packs) {
    add(pack->path.string());
    add(std::to_string(pack->stamps.size()));
    for (const auto& [path, stamp] : pack->stamps) {
      add(path);
      add(stamp);
    }
    add(std::to_string(pack->cards.size()));
    for (const Card& card : pack->cards) {
      for (const auto field : card_fields) add(card.*field);
    }
  }
  return bytes;
}

Packs packs_from_bytes(std::string_view bytes) {
  Packs packs;
  IndexFields fields(bytes);
  try {
    if (fields.text() != index_heading()) return packs;
    for (;;) {
      const std::string path = fields.text();
      const auto pack = std::make_shared<Pack>(Pack{path});
      for (std::size_t left = fields.count(); left > 0; --left) {
        std::string& stamp = pack->stamps[fields.text()];
        stamp = fields.text();
      }
      for (std::size_t left = fields.count(); left > 0; --left) {
        Card& card = pack->cards.emplace_back();
        for (const auto field : card_fields) card.*field = fields.text();
      }
      packs[id_of(path)] = pack;
    }
  } catch (const Error&) {
    return packs;
  }
}

}  // namespace flambeau::studio
