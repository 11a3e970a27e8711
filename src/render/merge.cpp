#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "flambeau/error.hpp"
#include "render/saved.hpp"

namespace flambeau {
namespace {

namespace fs = std::filesystem;
using checkpoint::Header;
using checkpoint::Reader;
using checkpoint::Source;

Header merged_header(std::span<const Reader> readers, std::span<const fs::path> paths) {
  Header header = readers.front().header();
  checkpoint::Progress all;
  std::map<std::uint64_t, std::size_t> holders;
  for (std::size_t i = 0; i < readers.size(); ++i) {
    const Header& other = readers[i].header();
    render::require_even(other, paths[i]);
    std::string difference = render::difference(header, other);
    if (difference.empty() && header.margin != other.margin) difference = "another margin";
    if (!difference.empty()) {
      throw Error(fmt::format(R"("{}" is of {} than "{}")", paths[i].string(), difference, paths[0].string()));
    }
    for (const Source& source : other.progress.front().sources) {
      if (const auto [holder, is_new] = holders.emplace(source.seed, i); !is_new) {
        throw Error(fmt::format(R"("{}" and "{}" both hold the samples of seed {}, which would count twice)",
                                paths[holder->second].string(), paths[i].string(), source.seed));
      }
      all.sources.push_back(source);
    }
    all.restarts += other.progress.front().restarts;
  }
  header.flame.quality = render::quality_of(all);
  header.flame.validate();
  std::fill(header.progress.begin(), header.progress.end(), all);
  return header;
}

void require_nothing_lost(const Header& merged, const fs::path& output) {
  const Header old = Reader(output).header();
  const std::vector<Source>& kept = merged.progress.front().sources;
  const auto is_kept = [&](const Source& source) {
    return std::any_of(kept.begin(), kept.end(), [&](const Source& other) {
      return other.seed == source.seed && other.quality >= source.quality;
    });
  };
  const auto all_kept = [&](const checkpoint::Progress& strip) {
    return std::all_of(strip.sources.begin(), strip.sources.end(), is_kept);
  };
  if (!render::difference(merged, old).empty() || !std::all_of(old.progress.begin(), old.progress.end(), all_kept)) {
    throw Error(fmt::format("cannot write \"{}\": it holds samples that are in none of the inputs", output.string()));
  }
}

}  // namespace

void merge(std::span<const fs::path> inputs, const fs::path& output, int threads) {
  if (inputs.empty()) throw Error("there is no checkpoint to merge");
  std::vector<Reader> readers;
  for (const fs::path& input : inputs) readers.emplace_back(input, threads);
  const Header header = merged_header(readers, inputs);
  if (std::error_code ignored; fs::is_regular_file(output, ignored)) require_nothing_lost(header, output);

  checkpoint::Writer writer(output, header, threads);
  std::vector<backend::Cell> sums(header.strip_cells()), cells(sums.size());
  for (int strip = 0; strip < header.strips(); ++strip) {
    readers.front().read(strip, sums);
    for (const Reader& reader : std::span(readers).subspan(1)) {
      reader.read(strip, cells);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += cells[i];
    }
    writer.write(sums);
  }
  writer.commit();
}

}  // namespace flambeau
