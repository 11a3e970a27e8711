#include "film/checkpoint/file.hpp"

#include <cstring>
#include <functional>
#include <limits>
#include <random>

#include "film/checkpoint/bytes.hpp"
#include "film/checkpoint/strip.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"
#ifndef _WIN32
#include "support/full_disk.hpp"
#endif

namespace flambeau::checkpoint {
namespace {

using film::Cell;
using Cells = std::vector<Cell>;
using test::refuses;

constexpr std::size_t tile = film::Layout::tile_cells;

/// Two strips of two tiles.
Header small_header() {
  Header header{.y_up = true, .region = {3, 5, 40, 30}, .margin = 4, .unit_hit = 1234.5};
  header.flame.name = "caf\xC3\xA9 <&>";
  header.flame.supersample = 2;
  header.flame.camera.rotate = 1.0 / 3;
  header.flame.layers = {{.xforms = {{.variations = {{"julian", 0.1, {{"power", 3}}}}}}, .palette = {{{1, 0.1, 0}}}}};
  header.progress = {{{{~std::uint64_t{0}, 0.1}, {2, 500}}, std::uint64_t{1} << 40U}, {}};
  return header;
}

Cells noise(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Cells cells(count);
  for (Cell& cell : cells) cell = {{random(), random() >> 30U, (random() >> 55U) * 65280, random() % 3}};
  return cells;
}

Cells few_hits(std::size_t place) {
  Cells cells(2 * tile);
  cells[place] = {{1, 2, 3, 400}};
  return cells;
}

bool holds(const Reader& reader, int strip, const Cells& expected) {
  Cells cells(expected.size(), {{9, 9, 9, 9}});
  reader.read(strip, cells);
  return std::memcmp(cells.data(), expected.data(), cells.size() * sizeof(Cell)) == 0;
}

class CheckpointFile : public ::testing::Test {
 protected:
  /// Gives the file's bytes.
  std::string save(const Cells& first = few_hits(7), const Cells& second = few_hits(tile + 9), int threads = 0) {
    Writer writer(path, small_header(), threads);
    writer.write(first);
    writer.write(second);
    writer.commit();
    return folder.read("a");
  }

  ::testing::AssertionResult refused(const std::string& bytes, const std::string& cause) {
    std::filesystem::remove(path);
    folder.write("a", bytes);
    return refuses([&] { Reader(path, 1); }, path.string() + "\": " + cause);
  }

  test::Scratch folder;
  std::filesystem::path path = folder / "a";
};

/// A file taken apart, to be put together again with the right checksums.
struct Parts {
  explicit Parts(const std::string& bytes) {
    Cursor cursor(bytes);
    signature = cursor.take(16);
    const auto size = Cursor(cursor.take(8)).get<std::uint32_t>();
    header = cursor.take(size + checksum_size).substr(0, size);
    strips = cursor.rest();
  }
  std::string joined() const { return signature + sealed(number(header.size())) + sealed(header) + strips; }
  static std::string number(std::uint32_t value) {
    std::string bytes;
    put(bytes, value);
    return bytes;
  }

  std::string signature, header, strips;
};

TEST_F(CheckpointFile, ReadsBackWhatWasWritten) {
  const Cells first = noise(2 * tile, 1), second = few_hits(2 * tile - 1);
  save(first, second);
  Reader opened(path);
  const Reader reader = std::move(opened);
  const Header &header = reader.header(), expected = small_header();
  EXPECT_TRUE(header.flame == expected.flame);
  EXPECT_TRUE(header.y_up);
  EXPECT_EQ(header.region, expected.region);
  EXPECT_EQ(header.margin, 4);
  EXPECT_EQ(header.unit_hit, 1234.5);
  EXPECT_EQ(header.progress, expected.progress);
  EXPECT_EQ(header.columns(), 88);
  EXPECT_EQ(header.rows(), 68);
  EXPECT_EQ(header.strips(), 2);
  EXPECT_EQ(header.strip_cells(), 2 * tile);
  EXPECT_TRUE(holds(reader, 1, second));
  EXPECT_TRUE(holds(reader, 0, first));
}

TEST_F(CheckpointFile, KeepsValuesWhateverTheirCommonFactor) {
  constexpr std::uint64_t top = std::numeric_limits<std::uint64_t>::max(), half = std::uint64_t{1} << 63U;
  Cells first(2 * tile), second(2 * tile, {{top, 0, 255, half}});
  first[1] = {{top, half, 3 * 5 * 7 * 8, top - 1}};
  first[2] = {{top / 3, 0, 3 * 5 * 4, top}};
  first[tile - 1] = {{top / 15, half / 2, 3 * 16, 0}};
  second.back() = {{1, 0, 256, 1}};
  save(first, second);
  EXPECT_TRUE(holds(Reader(path), 0, first));
  EXPECT_TRUE(holds(Reader(path), 1, second));
}

TEST_F(CheckpointFile, ACommonFactorCostsNothing) {
  const Cells zeros(2 * tile);
  Cells plain = zeros, weighted = zeros;
  const Cells random = noise(2 * tile, 2);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    plain[i].channels[3] = random[i].channels[1];
    weighted[i].channels[3] = random[i].channels[1] * 65280;
  }
  EXPECT_EQ(save(weighted, zeros).size(), save(plain, zeros).size());
}

TEST_F(CheckpointFile, ThreadsDoNotChangeTheBytes) {
  const Cells cells = noise(2 * tile, 3);
  EXPECT_TRUE(save(cells, cells, 1) == save(cells, cells, 5));
}

TEST_F(CheckpointFile, AnEmptyTileCostsEightBytes) {
  const std::string zeros = save(Cells(2 * tile), Cells(2 * tile));
  EXPECT_EQ(Parts(zeros).strips.size(), 2 * (8 + 2 * 8));
  Writer writer(path, small_header());
  writer.write_empty();
  writer.write_empty();
  writer.commit();
  EXPECT_EQ(folder.read("a"), zeros);
  EXPECT_TRUE(holds(Reader(path), 1, Cells(2 * tile)));
}

TEST_F(CheckpointFile, StripsAreCopiedFromTheFileThatIsReplaced) {
  const Cells kept = noise(2 * tile, 4);
  save(few_hits(1), kept);
  {
    const Reader old(path);
    Writer writer(path, small_header());
    writer.write(few_hits(2));
    writer.copy(old);
    EXPECT_TRUE(holds(Reader(path), 0, few_hits(1)));
    writer.commit();
    EXPECT_TRUE(holds(old, 0, few_hits(1)));
  }
  EXPECT_TRUE(holds(Reader(path), 0, few_hits(2)));
  EXPECT_TRUE(holds(Reader(path), 1, kept));
  EXPECT_EQ(folder.listing(), "a");
}

TEST_F(CheckpointFile, EveryChangedByteIsRefused) {
  const std::string whole = save();
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string bytes = whole;
    bytes[i] = static_cast<char>(bytes[i] ^ 1 << i % 8);
    ASSERT_TRUE(refused(bytes, i < 8 ? "it is not a checkpoint" : "the checkpoint is damaged")) << i;
  }
}

TEST_F(CheckpointFile, EveryOtherLengthIsRefused) {
  const std::string whole = save();
  for (std::size_t size = 1; size < whole.size(); ++size) {
    ASSERT_TRUE(refused(whole.substr(0, size), "the checkpoint is cut short")) << size;
  }
  EXPECT_TRUE(refused("", "it is empty"));
  EXPECT_TRUE(refused(whole + '\0', "the checkpoint is damaged: it should end at byte"));
}

TEST_F(CheckpointFile, DamageAfterOpeningIsNeitherReadNorCopied) {
  std::string bytes = save();
  const Reader reader(path);
  bytes.back() ^= 1;
  folder.write("a", bytes);
  EXPECT_TRUE(refuses([&] { holds(reader, 1, few_hits(0)); }, "fails its checksum"));
  Writer writer(folder / "b", small_header());
  writer.copy(reader);
  EXPECT_TRUE(refuses([&] { writer.copy(reader); }, "fails its checksum"));
  folder.write("a", "");
  EXPECT_TRUE(refuses([&] { holds(reader, 0, few_hits(0)); }, "cut short"));
}

TEST_F(CheckpointFile, ALaterVersionIsNamed) {
  const std::string magic = save().substr(0, 8);
  EXPECT_TRUE(refused(sealed(magic + Parts::number(3)), "the checkpoint has the later version 3"));
  EXPECT_TRUE(refused(sealed(magic + Parts::number(0)), "the checkpoint is damaged: there is no version 0"));
}

TEST_F(CheckpointFile, OtherThingsAreNamed) {
  EXPECT_TRUE(refused("<flame/>", "it is not a checkpoint"));
  EXPECT_TRUE(refuses([&] { Reader(folder / "none"); }, "none\": No such file"));
  EXPECT_TRUE(refuses([&] { Reader(folder.path(), 1); }, "it is a folder"));
  if (!test::has_special_files) return;
  ASSERT_TRUE(test::make_pipe(folder / "pipe"));
  EXPECT_TRUE(refuses([&] { Reader(folder / "pipe"); }, "it is not a plain file"));
}

TEST_F(CheckpointFile, AFalseHeaderIsRefusedThoughItsChecksumFits) {
  const Parts parts(save());
  const std::size_t y_up = 4 + Cursor(parts.header).get<std::uint32_t>();
  const std::tuple<std::size_t, std::uint32_t, std::string> cases[] = {
      {0, 0xFFFFFFFF, "it ends too soon"},
      {0, 5, "its flame: there is no <flame>"},
      {y_up, 2, "y_up is 2"},
      {y_up + 1, 0x7FFFFFFF, "the region 2147483647,5,40,30 is not within 1024 x 768"},
      {y_up + 5, 0x80000000, "the region"},
      {y_up + 9, 0x7FFFFFFF, "the region"},
      {y_up + 13, 0, "the region"},
      {y_up + 13, 700, "it ends too soon"},
      {y_up + 13, 1, "it goes on"},
      {y_up + 17, 0x40000000, "the margin is"},
      {y_up + 25, 0x7FF80000, "the unit hit is nan"},
      {y_up + 37, 0xFFFFFFFF, "it ends too soon"},
      {y_up + 53, 0xBFF00000, "a source's quality is -1"}};
  for (const auto& [offset, value, cause] : cases) {
    Parts changed = parts;
    changed.header.replace(offset, 4, Parts::number(value));
    EXPECT_TRUE(refused(changed.joined(), "the checkpoint is damaged: in the header, " + cause));
  }
  EXPECT_TRUE(refused(parts.signature + sealed(Parts::number(0xFFFFFFFF)),
                      "the checkpoint is damaged: in the header, it is larger than"));
}

TEST_F(CheckpointFile, OnlyARecolorableOneHasVersionTwo) {
  EXPECT_EQ(save().substr(8, 4), Parts::number(1));
  Header header = small_header();
  header.stretches = 3;
  const Cells plates = noise(6 * tile, 1);
  Writer writer(path, header);
  writer.write(plates);
  writer.write_empty();
  writer.commit();
  EXPECT_EQ(Reader(path).header().stretches, 3);
  EXPECT_TRUE(holds(Reader(path), 0, plates));

  Parts parts(folder.read("a"));
  EXPECT_EQ(parts.signature.substr(8, 4), Parts::number(2));
  parts.header.replace(4 + Cursor(parts.header).get<std::uint32_t>() + 29, 4, Parts::number(257));
  EXPECT_TRUE(refused(parts.joined(), "the checkpoint is damaged: in the header, there are 257 stretches"));
}

TEST_F(CheckpointFile, FalseStripsAreRefusedThoughTheirChecksumsFit) {
  Parts parts(save());
  const std::string good = parts.strips.substr(24, Cursor(parts.strips.substr(4)).get<std::uint32_t>());
  const auto strip = [](int number, const std::string& bytes) {
    const StoredTile tiles[] = {{bytes, checksum(bytes)}, {}};
    return encode_table(number, tiles) + bytes;
  };
  parts.strips = strip(1, good) + strip(0, good);
  EXPECT_TRUE(refused(parts.joined(), "the checkpoint is damaged: strip 1 is in the place of strip 0"));
  parts.strips = strip(0, std::string(300000, 'x')) + strip(1, good);
  EXPECT_TRUE(refused(parts.joined(), "the checkpoint is damaged: a tile of strip 0 is larger than"));

  const auto with_planes = [&](char planes) { return std::string(good).replace(8, 1, 1, planes); };
  for (const std::string& bad : {good.substr(0, 9), good.substr(0, 36), good.substr(0, good.size() - 1), good + "x",
                                 with_planes(0), with_planes(8), with_planes('\xFF')}) {
    parts.strips = strip(0, good) + strip(1, bad);
    folder.write("a", parts.joined());
    const Reader reader(path);
    EXPECT_TRUE(holds(reader, 0, few_hits(7)));
    EXPECT_TRUE(refuses([&] { holds(reader, 1, few_hits(7)); }, "tile 0 of strip 1 cannot be decompressed"));
  }
}

#ifndef _WIN32
TEST_F(CheckpointFile, AFullDiskKeepsTheOldFile) {
  const std::string old = save();
  {
    Writer writer(path, small_header());
    writer.write_empty();
    const auto overflow = [&] {
      const test::FullDisk full(10000);
      writer.write(noise(2 * tile, 5));
    };
    EXPECT_TRUE(refuses(overflow, path.string() + "\": File too large"));
    EXPECT_THROW(writer.write_empty(), Error);
    EXPECT_THROW(writer.commit(), Error);
  }
  EXPECT_EQ(folder.read("a"), old);
  EXPECT_EQ(folder.listing(), "a");
}
#endif

TEST_F(CheckpointFile, NoFileIsMadeThatCouldNotBeRead) {
  const std::string old = save();
  const std::pair<std::function<void(Header&)>, std::string> cases[] = {
      {[](Header& h) { h.progress.pop_back(); }, "progress for 1 strips, not 2"},
      {[](Header& h) { h.progress[0].sources[0].quality = -1; }, "quality is -1"},
      {[](Header& h) { h.region.x = 1000; }, "the region"},
      {[](Header& h) { h.flame.tone.gamma = 0; }, "gamma is 0"}};
  for (const auto& [change, cause] : cases) {
    Header header = small_header();
    change(header);
    EXPECT_TRUE(refuses([&] { Writer(path, header); }, cause));
  }

  Header narrow = small_header();
  narrow.region.width = 39;
  Writer writer(path, narrow);
  EXPECT_TRUE(refuses([&] { writer.write(Cells(tile)); }, "a strip has 8192 cells, not 4096"));
  EXPECT_TRUE(refuses([&] { writer.copy(Reader(path)); }, "another size"));
  writer.write_empty();
  EXPECT_TRUE(refuses([&] { writer.commit(); }, "only 1 of its 2 strips"));
  writer.write_empty();
  EXPECT_TRUE(refuses([&] { writer.write_empty(); }, "it has only 2 strips"));
  EXPECT_EQ(folder.read("a"), old);
  EXPECT_TRUE(refuses([&] { holds(Reader(path), 2, few_hits(0)); }, "it has no strip 2"));
  EXPECT_TRUE(refuses([&] { holds(Reader(path), 0, Cells(tile)); }, "a strip has 8192 cells, not 4096"));
}

}  // namespace
}  // namespace flambeau::checkpoint
