// Edits that add, remove or move the parts of a flame. Each is asked for with a `flame`, a `layer` and that one's
// chosen `xforms`, and answers with the same three as they are afterwards.

#include <algorithm>

#include "flambeau/edit.hpp"
#include "flambeau/file.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

/// By these the page knows copied xforms from a flame, and a paste knows what only filled in for them.
constexpr const char* clip_name = "Xforms copied in Flambeau";
constexpr const char* filler_name = "(not copied)";

struct Editing {
  Flame flame;
  std::size_t layer = 0;
  Indices xforms;
};

Editing editing_of(const Json& asked, Flame flame) {
  Editing editing{std::move(flame), static_cast<std::size_t>(whole_of(asked, "layer", 0, most_int)), {}};
  for (const Json& index : asked.at("xforms"))
    editing.xforms.push_back(whole_of({{"xform", index}}, "xform", 0, most_int));
  if (editing.xforms.empty()) throw Error("no xform is chosen");
  return editing;
}

Reply edited(const Editing& editing, Json flame) {
  return as_json({{"flame", std::move(flame)}, {"layer", editing.layer}, {"xforms", editing.xforms}});
}

/// For an edit that leaves the images alone.
void add_edit(Routes& routes, const std::string& name, const std::function<void(Editing&, const Json&)>& edit) {
  routes.add(name, [edit](const Json& asked) {
    Editing editing = editing_of(asked, flame_of(asked.at("flame")));
    edit(editing, asked);
    return edited(editing, json_of(editing.flame));
  });
}

Layer layer_of(const Json& json) { return flame_of({{"layers", Json::array({json})}}).layers.front(); }
Xform xform_of(const Json& json) { return layer_of({{"xforms", Json::array({json})}}).xforms.front(); }

void add_xform_edits(Routes& routes) {
  add_edit(routes, "add_xform", [](Editing& e, const Json& asked) {
    e.xforms = {add_xform(e.flame, e.layer, xform_of(asked.at("added")))};
  });
  add_edit(routes, "add_final", [](Editing& e, const Json& asked) {
    e.xforms = {add_final(e.flame, e.layer, xform_of(asked.at("added")))};
  });
  add_edit(routes, "link_xform", [](Editing& e, const Json& asked) {
    e.xforms = {
        link_xform(e.flame, e.layer, e.xforms.front(), asked.at("side") == "before" ? Side::before : Side::after)};
  });
  add_edit(routes, "duplicate_xforms",
           [](Editing& e, const Json&) { e.xforms = duplicate_xforms(e.flame, e.layer, e.xforms); });
  add_edit(routes, "move_xforms", [](Editing& e, const Json& asked) {
    e.xforms = move_xforms(e.flame, e.layer, e.xforms, whole_of(asked, "before", 0, most_int));
  });
  add_edit(routes, "delete_xforms", [](Editing& e, const Json&) {
    delete_xforms(e.flame, e.layer, e.xforms);
    e.xforms = {std::ranges::min(e.xforms)};
  });
}

void add_layer_edits(Routes& routes) {
  add_edit(routes, "add_layer", [](Editing& e, const Json& asked) {
    e.layer = add_layer(e.flame, layer_of(asked.at("added")));
    e.xforms = {0};
  });
  add_edit(routes, "duplicate_layer", [](Editing& e, const Json&) { e.layer = duplicate_layer(e.flame, e.layer); });
  add_edit(routes, "remove_layer", [](Editing& e, const Json&) {
    remove_layer(e.flame, e.layer);
    e.xforms = {0};
  });
  add_edit(routes, "show_layer", [](Editing& e, const Json& asked) {
    show_layer(e.flame, whole_of(asked, "which", 0, most_int), asked.at("shown") == true);
  });
  add_edit(routes, "unpark_layer", [](Editing& e, const Json& asked) {
    e.layer = unpark_layer(e.flame, whole_of(asked, "which", 0, most_int));
    e.xforms = {0};
  });
}

/// As a flame's XML, which any studio can read, with the bytes of its images.
Reply copied_xforms(const Images& images, const Json& asked) {
  const Editing editing = editing_of(asked, images.flame_of(asked.at("flame")));
  Flame copied = copy_xforms(editing.flame, editing.layer, editing.xforms);
  copied.name = clip_name;
  // Only a flame that can be drawn is written.
  if (std::ranges::none_of(copied.layers.front().xforms, [](const Xform& xform) { return xform.weight > 0; }))
    add_xform(copied, 0, {.name = filler_name, .variations = {{}}});
  return as_json(to_xml(std::span(&copied, 1), "flambeau").xml);
}

Reply with_pasted_xforms(Images& images, const Json& asked) {
  Editing editing = editing_of(asked, images.flame_of(asked.at("flame")));
  Entry entry = images.parse_upload(asked.at("text").get<std::string>(), "the clipboard").front();
  if (!entry.flame) throw Error(entry.error);
  const std::vector<Xform>& xforms = entry.flame->layers.front().xforms;
  if (xforms.back().name == filler_name) remove_xform(*entry.flame, 0, xforms.size() - 1);
  editing.xforms = paste_xforms(editing.flame, editing.layer, std::move(*entry.flame));
  return edited(editing, images.json_of(editing.flame));
}

}  // namespace

void add_structure_routes(Routes& routes, Workshop& shop) {
  add_xform_edits(routes);
  add_layer_edits(routes);
  shop.start["clip_name"] = clip_name;
  routes.add("copy_xforms", [&shop](const Json& asked) { return copied_xforms(shop.images, asked); });
  routes.add("paste_xforms", [&shop](const Json& asked) { return with_pasted_xforms(shop.images, asked); });
  routes.add("chains", [](const Json& layer) { return as_json(chains_of(layer_of(layer))); });
  routes.add("parked_layers", [](const Json& flame) { return as_json(parked_layers(flame_of(flame))); });
}

}  // namespace flambeau::studio
