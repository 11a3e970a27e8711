// Variations that read text, drawings, images and meshes.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "flambeau/file.hpp"
#include "flambeau/picture_job.hpp"
#include "flambeau/settings.hpp"
#include "program/xform.hpp"
#include "support/images.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"
#include "variations/harness.hpp"
#include "variations/shared/stencil.hpp"

namespace flambeau::variations {
namespace {

using test::contains;
using test::refuses;

/// A square in z = 0, and a triangle of an eighth of its area in z = 1.
const std::string two_faces =
    "# /home/me/art\nmtllib /home/me/art.mtl\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "f 1/1 2/2 3/3 4/4\nv 0 0 1\nv 1 0 1\nv 0 1 1\nf -3 -2 -1\n";

class VariationFiles : public ::testing::Test {
 protected:
  using Changes = std::vector<std::pair<std::string, std::string>>;

  VariationFiles() {
    const Bytes image = test::image_file("indexed.png");
    create_directories(folder / "own");
    folder.write("own/four.png", {image.begin(), image.end()});
    folder.write("own/two.obj", two_faces);
    folder.write("outside.obj", two_faces);
  }

  static Flame using_it(const std::string& name, const Changes& changes) {
    Flame flame{.layers = {{.xforms = {{.variations = {{.name = name, .flavor = Flavor::jwildfire}}}},
                            .palette = {.colors = {{1, 0, 0}, {0, 0, 1}}}}}};
    for (const auto& [part, value] : changes) set(flame, fmt::format("xforms.0.{}.{}", name, part), value);
    return flame;
  }

  /// Saved for JWildfire beside the files, and opened again.
  Flame opened(const std::string& name, const Changes& changes) const {
    const Flame flame = using_it(name, changes);
    folder.write("own/a.flame", to_xml({&flame, 1}, "jwildfire").xml);
    const Entry entry = load(folder / "own/a.flame").front();
    if (!entry.flame) throw Error(entry.error);
    return *entry.flame;
  }

  /// x, y, z, and the red that is painted, of 255.
  static Columns drawn(const Flame& flame, double x = 0, double y = 0) {
    const Layer& layer = flame.layers[0];
    return Harness([&](const Values& in, Memory& memory) -> Values {
             const auto out = program::apply(layer.xforms[0], {{in[0], in[1], in[2]}, in[3]}, memory, {flame, layer});
             return {out.position.x, out.position.y, out.position.z, 200 * out.mark.rgb[0]};
           })
        .run(copies({x, y, 0, 0}, 8192));
  }

  test::Scratch folder;
};

double mean_of(const std::vector<double>& values) { return std::reduce(values.begin(), values.end()) / values.size(); }

TEST_F(VariationFiles, AMeshIsDrawnByAreaHoweverItsFileIsSaved) {
  const Columns points = drawn(opened("obj_mesh_wf", {{"obj_filename", R"(C:\art\two.obj)"}}));
  EXPECT_NEAR(mean_of(points[2]), 1.0 / 9, 0.015);
  std::string windows = "\xEF\xBB\xBF";
  for (const char letter : two_faces.substr(two_faces.find("v 0")))
    windows += letter == '\n' ? " # .\r\n" : std::string{letter};
  folder.write("own/TWO.OBJ", windows);
  EXPECT_EQ(drawn(opened("obj_mesh_wf", {{"obj_filename", "TWO.OBJ"}})), points);
  const auto drawn_from = [&](const std::string& text) {
    folder.write("own/one.obj", text);
    return drawn(opened("obj_mesh_wf", {{"obj_filename", "one.obj"}}));
  };
  EXPECT_EQ(drawn_from("v 0,5 0 0\nv 1 \\\r\n-0,25 0\nv 0 1 0\nf 1 2 \\\n3"),
            drawn_from("v 0.5 0 0\nv 1 -0.25 0\nv 0 1 0\nf 1 2 3"));
  EXPECT_TRUE(refuses([&] { drawn_from("v 0,0,0\nv 1, 0, 0\nv 0 1 0\nf 1 2 3"); }, "commas"));
}

TEST_F(VariationFiles, AMapLiesUprightOnAMesh) {
  const Columns points = drawn(opened("obj_mesh_wf", {{"obj_filename", "two.obj"}, {"colormap_filename", "four.png"}}));
  for (std::size_t i = 0; i < points[0].size(); ++i) {
    const double u = points[0][i] / 2, v = points[1][i] / 2;
    if (points[2][i] == 0) {
      ASSERT_NEAR(points[3][i], 255 * (1 - u) * v + 51 * u * (1 - v), 1e-3);
    }
  }
}

TEST_F(VariationFiles, OneThatIsMissingElsewhereOrBrokenIsNamed) {
  const auto with_mesh = [&](const std::string& name) {
    return [=, this] { drawn(opened("obj_mesh_wf", {{"obj_filename", name}})); };
  };
  folder.write("own/torn.obj", "v 0 0 0\nf 1 2 3\n");
  folder.write("own/prose.obj", "Dear diary\n");
  EXPECT_TRUE(refuses(with_mesh("none.obj"), R"(the mesh "none.obj": it is neither in)"));
  EXPECT_TRUE(refuses(with_mesh("../outside.obj"), R"(the mesh "../outside.obj": it is neither in)"));
  EXPECT_TRUE(refuses(with_mesh("torn.obj"), R"(the mesh "torn.obj": a face has the corner 2)"));
  EXPECT_TRUE(refuses(with_mesh("prose.obj"), "it has no triangles"));
  EXPECT_TRUE(refuses(with_mesh("four.png"), "a mesh is needed"));
  EXPECT_TRUE(refuses([&] { opened("colormap_wf", {{"image_filename", "no.png"}}); }, R"(the image "no.png")"));
}

TEST_F(VariationFiles, AreSharedWithoutFoldersOrComments) {
  const Flame flame = opened("obj_mesh_wf", {{"obj_filename", "/home/me/two.obj"}, {"colormap_filename", "four.png"}});
  const Flame shared = shareable(flame);
  EXPECT_EQ(to_string(get(shared, "xforms.0.obj_mesh_wf.obj_filename")), "two.obj");
  EXPECT_FALSE(contains({shared.images.at("two.obj").begin(), shared.images.at("two.obj").end()}, "home"));
  EXPECT_EQ(drawn(shared), drawn(flame));
  const Flame drawing = shareable(using_it("svg_wf", {{"svg", R"(<svg sodipodi:docbase="/home/me" width="1"/>)"}}));
  EXPECT_EQ(to_string(get(drawing, "xforms.0.svg_wf.svg")), R"(<svg  width="1"/>)");
  const Flame linking =
      shareable(using_it("svg_wf", {{"svg", R"(<!-- me --><a xlink:href="#b"/><c href='file:///home/me'/>)"}}));
  EXPECT_EQ(to_string(get(linking, "xforms.0.svg_wf.svg")), R"(<a xlink:href="#b"/><c/>)");
}

TEST_F(VariationFiles, AnInlinedImageComesBeforeANamedOne) {
  Flame flame = using_it("colormap_wf", {{"image_filename", "none.png"}, {"dc_color", "0"}});
  flame.layers[0].xforms[0].variations[0].resources["inlined_image"] = test::image_file("orange.jpg");
  const Entry entry = parse(to_xml({&flame, 1}, "jwildfire").xml, "").front();
  EXPECT_NEAR(drawn(entry.flame.value(), 0.1, 0.1)[3][0], 200, 1);
}

TEST_F(VariationFiles, TextIsSetAndSavedAsItIs) {
  const Flame flame = opened("text_wf", {{"text", "Fl<\"é\">"}});
  EXPECT_EQ(to_string(get(flame, "xforms.0.text_wf.text")), "Fl<\"é\">");
  Flame edited = flame;
  set(edited, "xforms.0.text_wf.text", "Hi");
  EXPECT_TRUE(contains(to_xml({&edited, 1}).xml, R"(text_wf_text="4869")"));
}

TEST(Lettering, StaysWithinItsLimits) {
  const Bitmap huge = lettering("W", "No such font", 1e9, 0);
  EXPECT_NEAR(std::sqrt(huge.pixels.size()), widest_stencil, 10);
  EXPECT_EQ(lettering("a\r\n", "", 40, 0).pixels, lettering("a", "SansSerif", 40, 0).pixels);
  EXPECT_EQ(lettering("a", " DejaVu Serif\r\n", 40, 0).pixels, lettering("a", "DejaVu Serif", 40, 0).pixels);
  EXPECT_TRUE(refuses([] { lettering(std::string(1001, 'a'), "", 9, 0); }, "1000 characters"));
  EXPECT_TRUE(refuses([] { lettering("caf\xE9", "", 9, 0); }, "not UTF-8"));
}

TEST_F(VariationFiles, AnSvgLoadsNoOtherFile) {
  if (test::cannot_draw("svg_wf")) GTEST_SKIP();
  const auto ink_of = [](const std::string& content) {
    const Bitmap bitmap =
        drawn_svg(R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">)" + content + "</svg>", 2);
    return std::ranges::count_if(bitmap.pixels, [](std::uint32_t pixel) { return pixel != 0; });
  };
  EXPECT_EQ(ink_of(R"(<rect width="2" height="4"/>)"), 32);
  const std::filesystem::path file = folder / "own/four.png";
  for (const std::string& link : {file.string(), "file://" + file.string(), relative(file).string()})
    EXPECT_EQ(ink_of(fmt::format(R"(<image width="4" height="4" href="{}"/>)", link)), 0) << link;
  EXPECT_TRUE(refuses([&] { ink_of("<g>"); }, "the SVG cannot be drawn"));
}

TEST_F(VariationFiles, ArtworkAndExcessAreRefused) {
  const auto is_refused = [](const std::string& name, const Changes& changes, const std::string& cause) {
    return refuses([&] { drawn(using_it(name, changes)); }, cause);
  };
  EXPECT_TRUE(is_refused("obj_mesh_primitive_wf", {{"primitive", "24"}}, "comes with JWildfire"));
  EXPECT_TRUE(is_refused("brush_stroke_wf", {{"brush_list", "001, 005"}}, "come with JWildfire"));
  EXPECT_TRUE(is_refused("obj_mesh_primitive_wf", {{"subdiv_level", "6"}}, "at most 2000000 triangles"));
  EXPECT_TRUE(is_refused("fract_julia_wf", {{"max_clip_iter", "1001"}}, "at most 1000"));
  EXPECT_TRUE(is_refused("dla3d_wf", {{"max_iter", "5001"}}, "at most 5000"));
  EXPECT_TRUE(is_refused("dla3d_wf", {{"seed", "0"}}, "no walker sticks"));
  EXPECT_TRUE(is_refused("metaballs3d_wf", {{"mb_count", "1001"}}, "at most 1000"));
}

}  // namespace
}  // namespace flambeau::variations
