#include "support/images.hpp"
#include "flambeau/assets.hpp"
#include "flambeau/picture_job.hpp"
#include "flambeau/revise.hpp"
#include "flame/bitmap.hpp"
#include "flame/limits.hpp"
#include "flame/schema.hpp"
#include "format/samples.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

namespace flambeau::test {
namespace {

/// A flame's folder `own`, and beside it `own-private`, whose name begins alike.
class Images : public testing::Test {
 protected:
  Images() {
    create_directories(folder / "own/below");
    create_directories(folder / "own-private");
    put("own/sky.png", "blue.png");
    put("own/below/sun.jpg", "orange.jpg");
    put("own-private/secret.png", "rgba.png");
  }

  void put(const std::string& name, const std::string& image) const {
    const Bytes bytes = image_file(image);
    folder.write(name, {bytes.begin(), bytes.end()});
  }
  Entry open(const std::string& xml, const ReadOptions& options = {}) const {
    folder.write("own/a.flame", xml);
    return load(folder / "own/a.flame", options).front();
  }
  Entry naming(const std::string& name, const ReadOptions& options = {}) const {
    return open(flame_xml(R"(version="Flambeau 1" flambeau_backdrop_image=")" + name + '"'), options);
  }
  Bytes found_by(const std::string& name, const ReadOptions& options = {}) const {
    const Entry entry = naming(name, options);
    if (!entry.flame) throw Error(entry.error);
    return entry.flame->images.at(name);
  }

  Scratch folder;
};

TEST_F(Images, AreFoundInTheFlamesFolderAndBelow) {
  for (const std::string& name : Strings{"sky.png", "./below/../sky.png", R"(C:\Users\x\sky.png)", "/home/x/sky.png",
                                         (folder / "own/sky.png").string()}) {
    EXPECT_EQ(found_by(name), image_file("blue.png")) << name;
  }
  for (const char* name : {"below/sun.jpg", R"(below\sun.jpg)", R"(D:\art\below\sun.jpg)"}) {
    EXPECT_EQ(found_by(name), image_file("orange.jpg")) << name;
  }
}

TEST_F(Images, AFieldThatNamesNoneGetsAWarning) {
  const auto warns = [&](const std::string& name) {
    const Entry entry = open(R"(<flame version="JWildfire V9" size="8 8"><xform weight="1" linear="1" )"
                             R"(coefs="1 0 0 1 0 0" wfield_type="IMAGE_MAP" wfield_cmap_filename=")" +
                             name + R"("/></flame>)");
    EXPECT_EQ(entry.error, "");
    return std::ranges::any_of(entry.unsupported, [](const auto& text) { return contains(text, "names no image"); });
  };
  EXPECT_TRUE(warns(""));
  EXPECT_FALSE(warns("sky.png"));
}

TEST_F(Images, ElsewhereNeedAssets) {
  Strings names{"../own-private/secret.png", R"(..\own-private\secret.png)",
                (folder / "own-private/secret.png").string()};
  if (has_special_files) {
    create_symlink(folder / "own-private/secret.png", folder / "own/link.png");
    create_directory_symlink(folder / "own-private", folder / "own/door");
    names.insert(names.end(), {"link.png", "door/secret.png"});
  }
  for (const std::string& name : names) {
    EXPECT_TRUE(
        contains(naming(name).error, "a.flame:1: the image \"" + name + "\": it is neither in the flame's file"));
    EXPECT_EQ(found_by(name, {.assets = {{folder / "own-private"}}}), image_file("rgba.png")) << name;
  }
  EXPECT_TRUE(refuses([&] { naming("sky.png", {.assets = {{folder / "absent"}}}); }, "absent\" is not a folder"));
}

TEST_F(Images, ThatCannotBeUsedAreNamed) {
  ASSERT_EQ(make_pipe(folder / "own/pipe.png"), has_special_files);
  put("own/huge.png", "huge.png");
  folder.write("own/notes.txt", "private");
  folder.write("own/long.png", "");
  resize_file(folder / "own/long.png", limits::image_bytes + 1);
  for (const auto& [name, cause] : std::map<std::string, std::string>{{"pipe.png", "it is neither in"},
                                                                      {"below", "it is neither in"},
                                                                      {"huge.png", "it has 30000x30000 pixels"},
                                                                      {"notes.txt", "it is neither a PNG"},
                                                                      {"long.png", "it is larger than 24 MiB"}}) {
    std::string message = "the image \"" + name;
    EXPECT_TRUE(contains(naming(name).error, message.append("\": ").append(cause)));
  }
}

TEST_F(Images, OnlyThoseInUseAreRead) {
  Flame flame = *naming("").flame;
  flame.materials[0].image = "sky.png";
  flame.layers[0].xforms[0].field.image = "below/sun.jpg";
  const std::vector folders{folder / "own"};
  EXPECT_TRUE(load_images(flame, folders).empty());
  flame.solid = true;
  flame.layers[0].xforms[0].field.type = Field::Type::image_map;
  EXPECT_EQ(load_images(flame, folders).size(), 2);
  flame.layers[0].gradient_map.image = "absent.png";
  EXPECT_TRUE(refuses([&] { load_images(flame, folders); }, "\"absent.png\""));
}

TEST_F(Images, TravelInOurOwnFormAndStayNamesInTheirFile) {
  Flame flame = *naming("sky.png").flame;
  EXPECT_TRUE(flame_of(to_xml({&flame, 1}, "flambeau").xml, {.assets = std::vector<std::filesystem::path>()}) == flame);
  EXPECT_EQ(revise(folder.read("own/a.flame"), {&flame, 1}).content, folder.read("own/a.flame"));
  flame.tone.gamma = 2;
  EXPECT_TRUE(flame_of(to_xml({&flame, 1}).xml).images.empty());
  // The file knows nothing of this one, so its name would not do.
  flame.backdrop.image = "new";
  flame.images["new"] = image_file("rgba.png");
  EXPECT_EQ(flame_of(to_xml({&flame, 1}).xml).images, (NamedBytes{{"new", image_file("rgba.png")}}));
}

TEST_F(Images, AreSharedWithoutFoldersOrMetadata) {
  Flame flame = *naming("").flame;
  flame.layers[0].gradient_map.image = R"(C:\Private\a)";
  flame.backdrop.image = "/home/Private/a";
  flame.materials[0].image = "/home/Private/unused.png";
  flame.images = {{R"(C:\Private\a)", image_file("blue.png")},
                  {"/home/Private/a", image_file("orange.jpg")},
                  {"/home/Private/unused.png", image_file("rgba.png")}};
  const Flame shared = shareable(flame);
  EXPECT_FALSE(contains(picture_text(flame).at("flam3_genome"), "Private"));
  ASSERT_EQ(shared.images.size(), 2);
  for (const auto& [name, file] :
       {std::pair(shared.layers[0].gradient_map.image, "blue.png"), {shared.backdrop.image, "orange.jpg"}}) {
    const Bytes &bare = shared.images.at(name), whole = image_file(file);
    EXPECT_EQ(decode_bitmap(bare).pixels, decode_bitmap(whole).pixels);
    EXPECT_TRUE(contains({whole.begin(), whole.end()}, "Private"));
    EXPECT_FALSE(contains({bare.begin(), bare.end()}, "Private"));
  }
  // So a checkpoint, which holds the shared flame, is resumed by the whole one, and not by one with another image.
  EXPECT_TRUE(schema::sampled_part(shared) == schema::sampled_part(flame));
  flame.images["/home/Private/a"] = image_file("rgba.png");
  EXPECT_TRUE(schema::sampled_part(shared) == schema::sampled_part(flame));
  flame.images[R"(C:\Private\a)"] = image_file("rgba.png");
  EXPECT_FALSE(schema::sampled_part(shared) == schema::sampled_part(flame));
}

}  // namespace
}  // namespace flambeau::test
