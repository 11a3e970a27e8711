// Opening, pasting, copying and saving flames, with their images.

#include "flambeau/post.hpp"
#include "flambeau/unknown.hpp"
#include "studio/entry_json.hpp"
#include "studio/files.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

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

/// The command's file is read again each time.
Reply start(Workshop& shop) {
  Json all = shop.start;
  all["folder"] = std::filesystem::current_path().string();
  all.update(json_of_file(shop, shop.file));
  return as_json(all);
}

/// For each xform, in the order of the layers, with their finals and background xforms.
Json unknown_in(const Flame& flame) {
  Json all = Json::array();
  for (const Layer& layer : flame.layers) {
    for (const auto* list : {&layer.xforms, &layer.finals, &layer.backdrops}) {
      for (const Xform& xform : *list) all.push_back(unknown_variations(flame, xform));
    }
  }
  return all;
}

}  // namespace

void add_file_routes(Routes& routes, Workshop& shop) {
  Images& images = shop.images;
  if (!shop.file.empty() && (exists(shop.file) || !is_flame_xml(shop.file)))
    load(shop.settings.file, {.assets = shop.settings.assets});
  routes.add("start", [&](const Json&) { return start(shop); });
  routes.add("read", [&](const Json& asked) { return as_json(json_of_file(shop, typed_path(asked.at("path")))); });
  routes.add("recall_file",
             [&](const Json& asked) { return as_json(images.load_file(typed_path(asked.at("path"))).size()); });
  routes.add_upload("open", [&](const Request& request) {
    std::string content = mended_post(request.body);
    const Json entries = json_of_shelved(shop, images.parse_upload(content, request.name));
    shop.shelf.add_upload(request.name, std::move(content));
    return as_json(entries);
  });
  routes.add_upload("recall_upload", [&](const Request& request) {
    shop.shelf.add_upload(request.name, mended_post(request.body));
    return as_json(true);
  });
  routes.add_upload("paste", [&](const Request& request) {
    return as_json(json_of_entries(images, images.parse_upload(mended_post(request.body), request.name)));
  });
  routes.add("unknown", [](const Json& asked) { return as_json(unknown_in(flame_of(asked.at("flame")))); });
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
