#include "studio/shelf.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "flambeau/revise.hpp"
#include "studio/files.hpp"

namespace flambeau::studio {
namespace {

Revision revision_of(const std::string& content, const std::vector<Flame>& flames, bool has_unknown) {
  try {
    return revise(content, flames, has_unknown);
  } catch (const Error&) {
    // There was no file, or it holds no flames now.
    return {to_xml(flames).xml};
  }
}

}  // namespace

void check_flames(const std::vector<Flame>& flames) {
  if (flames.empty()) throw Error("there is no flame");
  for (std::size_t i = 0; i < flames.size(); ++i) {
    try {
      flames[i].validate();
    } catch (const Error& error) {
      throw Error(flames.size() == 1 ? error.what() : fmt::format("flame {}: {}", i, error.what()));
    }
  }
}

std::vector<std::string> Shelf::add_entries(const std::vector<Entry>& entries) {
  std::string whole;
  for (const Entry& entry : entries) {
    if (!entry.flame) continue;
    const Original& original = entry.flame->original;
    whole += original.text.empty() ? images_.json_of(*entry.flame).dump()
                                   : original.pack + original.before + original.text + original.after;
    for (const auto& image : entry.flame->images) whole += images_.add(image.second);
  }
  const std::string file = id_of(whole);
  std::vector<std::string> ids;
  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : entries) {
    ids.push_back(fmt::format("{}-{}", file, ids.size()));
    if (entry.flame) flames_[ids.back()] = *entry.flame;
  }
  return ids;
}

void Shelf::add_upload(const std::string& name, std::string content) {
  constexpr std::size_t most = 8;
  const std::scoped_lock lock(mutex_);
  if (uploads_.size() == most) uploads_.clear();
  uploads_[name] = std::move(content);
}

void Shelf::add_flames(const Json& by_id) {
  const std::scoped_lock lock(mutex_);
  for (const auto& item : by_id.items()) flames_[item.key()] = images_.flame_of(item.value());
}

std::string Shelf::content_of_origin(const Json& asked) const {
  const std::string origin = asked.value("origin", "");
  if (origin.empty()) {
    const auto upload = uploads_.find(asked.value("name", ""));
    return upload == uploads_.end() ? "" : upload->second;
  }
  return is_flame_xml(origin) ? bytes_in(expanded_path(origin)) : "";
}

Json Shelf::save(const Json& asked) {
  if (!is_flame_xml(asked.at("path").get<std::string>())) throw Error("the name must end in .flame, .flam3 or .xml");
  const std::scoped_lock lock(mutex_);
  std::filesystem::path path = path_to_write(asked);
  std::vector<Flame> flames;
  std::map<std::string, Flame> kept;
  Json missing = Json::array();
  for (const auto& id : asked.at("flames").get<std::vector<std::string>>()) {
    if (const auto found = flames_.find(id); found != flames_.end()) {
      flames.push_back(kept.insert(*found).first->second);
    } else {
      missing.push_back(id);
    }
  }
  if (!missing.empty()) return {{"missing", missing}};
  check_flames(flames);

  const std::string dialect = asked.value("dialect", "");
  const Document converted = dialect.empty() ? Document() : to_xml(flames, dialect);
  std::set<std::string> lost;
  for (const std::vector<std::string>& own : converted.lost) lost.insert(own.begin(), own.end());
  const Revision revision = dialect.empty()
                                ? revision_of(content_of_origin(asked), flames, asked.value("has_unknown", false))
                                : Revision{converted.xml};
  std::error_code absent;
  const bool goes_beside =
      !revision.stays_native && equivalent(path, asked.value("origin", ""), absent) && !was_saved_beside(path);
  if (goes_beside) path = name_beside(path);
  write_file(path, std::array{std::string_view(revision.content)});
  flames_ = std::move(kept);
  return {{"path", path.string()},
          {"name", path.filename().string()},
          {"stamp", stamp_of(path)},
          {"beside", goes_beside},
          {"lost", lost}};
}

}  // namespace flambeau::studio
