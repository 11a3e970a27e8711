// Opening, pasting, copying and saving flames, with their images.

#include "studio/files.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

Json json_of_entries(Images& images, const std::vector<Entry>& entries, const std::vector<std::string>& ids = {}) {
  Json all = Json::array();
  for (const Entry& entry : entries) {
    all.push_back({{"flame", entry.flame ? images.json_of(*entry.flame) : Json()},
                   {"id", ids.empty() ? "" : ids[all.size()]},
                   {"error", entry.error},
                   {"unsupported", entry.unsupported}});
  }
  return all;
}

std::string xml_of(const Images& images, const Json& flames) {
  std::vector<Flame> all;
  for (const Json& flame : flames) all.push_back(images.flame_of(flame));
  check_flames(all);
  // They leave their pack.
  for (Flame& flame : all) flame.original = {flame.original.dialect, flame.original.text};
  return to_xml(all).xml;
}

/// Throws an Error that names it, unless a flame could use it.
Bytes checked_image(const Request& request) {
  Flame trial = blank_flame();
  trial.layers[0].palette.colors = {Color{}};
  trial.backdrop.image = request.name;
  Bytes& bytes = trial.images[request.name] = {request.body.begin(), request.body.end()};
  trial.validate();
  return std::move(bytes);
}

Json shelved(Workshop& shop, const std::vector<Entry>& entries) {
  return json_of_entries(shop.images, entries, shop.shelf.add_entries(entries));
}

/// The command's file is read again each time.
Reply start(Workshop& shop) {
  Json all = shop.start;
  all.update({{"folder", std::filesystem::current_path().string()},
              {"path", shop.file.string()},
              {"writable", is_flame_xml(shop.file)},
              {"stamp", stamp_of(shop.file)},
              {"entries", Json::array()}});
  try {
    if (!stamp_of(shop.file).empty()) all["entries"] = shelved(shop, shop.images.load_file());
  } catch (const Error& error) {
    all["entries"] = json_of_entries(shop.images, {{.error = error.what()}});
  }
  return as_json(all);
}

}  // namespace

void add_file_routes(Routes& routes, Workshop& shop) {
  Images& images = shop.images;
  if (!shop.file.empty() && (exists(shop.file) || !is_flame_xml(shop.file)))
    load(shop.settings.file, {.assets = shop.settings.assets});
  routes.add("start", [&](const Json&) { return start(shop); });
  routes.add_upload("open", [&](const Request& request) {
    const Json entries = shelved(shop, images.parse_upload(request.body, request.name));
    shop.shelf.add_upload(request.name, std::string(request.body));
    return as_json(entries);
  });
  routes.add_upload("paste", [&](const Request& request) {
    return as_json(json_of_entries(images, images.parse_upload(request.body, request.name)));
  });
  routes.add("xml", [&](const Json& asked) { return as_json(xml_of(images, asked.at("flames"))); });
  routes.add("save", [&](const Json& asked) { return as_json(shop.shelf.save(asked)); });
  routes.add("shelve", [&](const Json& asked) {
    shop.shelf.add_flames(asked.at("flames"));
    return as_json(true);
  });
  routes.add_upload("add_image", [&](const Request& request) { return as_json(images.add(checked_image(request))); });
  routes.add_upload("restore_image", [&](const Request& request) {
    return as_json(images.add({request.body.begin(), request.body.end()}, request.name));
  });
  routes.add("image", [&](const Json& asked) {
    const Bytes bytes = images.bytes_of(asked.at("id"));
    return Reply{{bytes.begin(), bytes.end()}, "application/octet-stream"};
  });
}

}  // namespace flambeau::studio
