#include "xform_option.hpp"

#include "flambeau/edit.hpp"
#include "values.hpp"

namespace flambeau::cli {

Option XformOption::option() {
  const auto add = [this](Text v) {
    enum class Edit : std::uint8_t { link_before, link_after, duplicate, move, remove };
    const std::size_t colon = v.find(':');
    if (colon == std::string::npos) reject(v, "EDIT:N, such as link-after:0");
    const Edit edit = read_choice<Edit>(v.substr(0, colon), {{"link-before", Edit::link_before},
                                                             {"link-after", Edit::link_after},
                                                             {"duplicate", Edit::duplicate},
                                                             {"move", Edit::move},
                                                             {"delete", Edit::remove}});
    const std::string numbers = v.substr(colon + 1);
    const std::size_t second = edit == Edit::move ? numbers.find(':') : numbers.size();
    if (second == std::string::npos) reject(v, "move:N:BEFORE, such as move:2:0");
    const std::size_t index = read_int(numbers.substr(0, second), 0);
    const std::size_t before = edit == Edit::move ? read_int(numbers.substr(second + 1), 0) : 0;
    edits_.emplace_back([=](Flame& flame, std::size_t layer) {
      switch (edit) {
        case Edit::link_before: link_xform(flame, layer, index, Side::before); break;
        case Edit::link_after: link_xform(flame, layer, index, Side::after); break;
        case Edit::duplicate: duplicate_xforms(flame, layer, {index}); break;
        case Edit::move: move_xforms(flame, layer, {index}, before); break;
        case Edit::remove: delete_xforms(flame, layer, {index}); break;
      }
    });
  };
  return {.names = "--xform",
          .value = "EDIT",
          .help =
              "link-before:N, link-after:N, duplicate:N, delete:N or move:N:BEFORE, which keep xaos chains whole; may "
              "be repeated",
          .set = add,
          .many = true,
          .one_by_one = true};
}

Option XformOption::layer_option() {
  return {"--layer", "N", "The layer that --xform edits (default: 0)", [this](Text v) { layer_ = read_int(v, 0); }};
}

void XformOption::adjust(Flame& flame) const {
  for (const auto& edit : edits_) edit(flame, layer_);
}

}  // namespace flambeau::cli
