#include "media/spherical.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <fstream>
#include <functional>

#include "flambeau/error.hpp"
#include "media/big_endian.hpp"
#include "media/codec.hpp"

namespace flambeau::media {
namespace {

/// A box of MP4, or an element of WebM, by its places in the file.
struct Piece {
  std::string name{};
  std::uint64_t begin = 0, body = 0, end = 0;

  std::uint64_t size() const { return end - begin; }
};

class VideoFile {
 public:
  explicit VideoFile(const std::filesystem::path& path)
      : file_(path, std::ios::in | std::ios::out | std::ios::binary), whole_{.end = file_size(path)} {}

  const Piece& whole() const { return whole_; }

  std::string read(std::uint64_t begin, std::uint64_t end) {
    require(begin <= end && end <= whole_.end);
    std::string bytes(end - begin, '\0');
    require(file_.seekg(static_cast<std::streamoff>(begin)).read(bytes.data(), std::ssize(bytes)).good());
    return bytes;
  }

  std::uint64_t number(std::uint64_t begin, int size) {
    std::uint64_t value = 0;
    for (const char byte : read(begin, begin + size)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  }

  void write(std::uint64_t begin, const std::string& bytes) {
    require(file_.seekp(static_cast<std::streamoff>(begin)).write(bytes.data(), std::ssize(bytes)).flush().good());
  }

  /// The first of that name in `parent`.
  Piece find(const Piece& parent, std::string_view name, const std::function<Piece(VideoFile&, std::uint64_t)>& at) {
    for (std::uint64_t place = parent.body;;) {
      Piece piece = at(*this, place);
      require(piece.body <= piece.end && piece.end <= parent.end);
      if (piece.name == name) return piece;
      place = piece.end;
    }
  }

  static void require(bool holds) {
    if (!holds) throw Error("the tags of a 360-degree video cannot be put in what ffmpeg wrote");
  }

 private:
  std::fstream file_;
  Piece whole_;
};

Piece box_at(VideoFile& file, std::uint64_t place) {
  const std::uint64_t size = file.number(place, 4);
  const bool is_large = size == 1;
  return {file.read(place + 4, place + 8), place, place + (is_large ? 16 : 8),
          place + (is_large ? file.number(place + 8, 8) : size)};
}

std::string box_of(const std::string& name, const std::string& body) {
  return big_endian(body.size() + 8) + name + body;
}

void tag_mp4(VideoFile& file) {
  const auto zeros = [](std::size_t count) { return std::string(count, '\0'); };
  // After a version and flags: who wrote it, no turn in three axes, and nothing cropped on four sides.
  const std::string tags =
      box_of("sv3d", box_of("svhd", zeros(4) + "Flambeau" + zeros(1)) +
                         box_of("proj", box_of("prhd", zeros(4 + 12)) + box_of("equi", zeros(4 + 16))));

  const Piece movie = file.find(file.whole(), "moov", box_at), room = file.find(movie, "udta", box_at);
  std::vector<Piece> way;
  for (const char* name : {"trak", "mdia", "minf", "stbl", "stsd"})
    way.push_back(file.find(way.empty() ? movie : way.back(), name, box_at));
  // The description of the samples comes after a version and a count.
  way.push_back(box_at(file, way.back().body + 8));
  VideoFile::require(room.size() >= tags.size() + 8);
  file.write(way.back().end,
             tags + file.read(way.back().end, room.begin) + box_of("free", zeros(room.size() - tags.size() - 8)));
  for (const Piece& grown : way) file.write(grown.begin, big_endian(grown.size() + tags.size()));
}

Piece element_at(VideoFile& file, std::uint64_t place) {
  // A number's leading zeros tell its length.
  const auto length_at = [&](std::uint64_t at) {
    return std::min(std::countl_zero(static_cast<std::uint8_t>(file.number(at, 1))) + 1, 8);
  };
  const std::uint64_t after_name = place + length_at(place);
  const int length = length_at(after_name);
  const std::uint64_t size = file.number(after_name, length) ^ (std::uint64_t{1} << (7 * length));
  return {file.read(place, after_name), place, after_name + length, after_name + length + size};
}

std::string element_of(const std::string& name, const std::string& body) {
  return name + big_endian(0x4000 | body.size(), 2) + body;
}

void tag_webm(VideoFile& file) {
  const std::string segment = big_endian(0x18538067), tracks = big_endian(0x1654AE6B), track = big_endian(0xAE, 1),
                    title = big_endian(0x536E, 2), video = big_endian(0xE0, 1), projection = big_endian(0x7670, 2),
                    projection_type = big_endian(0x7671, 2), equirectangular = big_endian(1, 1),
                    nothing = big_endian(0xEC, 1);
  Piece entry = file.whole();
  for (const std::string& name : {segment, tracks, track}) entry = file.find(entry, name, element_at);
  const Piece room = file.find(entry, title, element_at), picture = file.find(entry, video, element_at);
  std::string bytes = file.read(room.end, picture.begin);
  bytes += element_of(video, file.read(picture.body, picture.end) +
                                 element_of(projection, element_of(projection_type, equirectangular)));
  const std::size_t used = bytes.size() + element_of(nothing, "").size();
  VideoFile::require(used <= picture.end - room.begin);
  file.write(room.begin, bytes + element_of(nothing, std::string(picture.end - room.begin - used, '\0')));
}

}  // namespace

std::string spherical_xmp(int width, int height) {
  return fmt::format(
      R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
      R"(<rdf:Description rdf:about="" xmlns:GPano="http://ns.google.com/photos/1.0/panorama/" )"
      R"(GPano:ProjectionType="equirectangular" GPano:UsePanoramaViewer="True" )"
      R"(GPano:FullPanoWidthPixels="{0}" GPano:FullPanoHeightPixels="{1}" )"
      R"(GPano:CroppedAreaImageWidthPixels="{0}" GPano:CroppedAreaImageHeightPixels="{1}" )"
      R"(GPano:CroppedAreaLeftPixels="0" GPano:CroppedAreaTopPixels="0"/></rdf:RDF></x:xmpmeta>)",
      width, height);
}

std::vector<std::string> room_for_spherical_tags(const std::filesystem::path& video) {
  return {lower_extension(video) == ".webm" ? "-metadata:s:v" : "-metadata", "title=" + std::string(128, '-')};
}

void tag_as_spherical(const std::filesystem::path& video) {
  VideoFile file(video);
  lower_extension(video) == ".webm" ? tag_webm(file) : tag_mp4(file);
}

}  // namespace flambeau::media
