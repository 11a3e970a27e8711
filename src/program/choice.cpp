#include "program/choice.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace flambeau::program {
namespace {

using expr::Int;

/// Where nothing may follow, the first xform does.
std::vector<double> chances(const std::vector<Xform>& xforms, const std::vector<double>& xaos) {
  // Dividing by the largest of each keeps the products and their sum finite.
  double top_weight = 1, top_xaos = 1;
  for (const Xform& xform : xforms) top_weight = std::max(top_weight, xform.weight);
  for (const double factor : xaos) top_xaos = std::max(top_xaos, factor);
  std::vector<double> row;
  row.reserve(xforms.size());
  for (std::size_t i = 0; i < xforms.size(); ++i) {
    row.push_back(std::max(xforms[i].weight, 0.0) / top_weight *
                  ((i < xaos.size() ? std::max(xaos[i], 0.0) : 1) / top_xaos));
  }
  const double total = std::accumulate(row.begin(), row.end(), 0.0);
  for (double& chance : row) chance = total > 0 ? chance / total : 0;
  if (total <= 0) row.front() = 1;
  return row;
}

// Vose's method. A word holds the share of its column that is the column's own, above the xform that has the rest.
void append_alias_row(std::vector<double> row, int index_bits, std::vector<std::uint32_t>& words) {
  const std::uint32_t columns = 1U << index_bits;
  const auto likeliest = static_cast<std::uint32_t>(std::max_element(row.begin(), row.end()) - row.begin());
  row.resize(columns);
  std::vector<std::uint32_t> under, over, packed(columns);
  for (std::uint32_t i = 0; i < columns; ++i) {
    row[i] *= columns;
    (row[i] < 1 ? under : over).push_back(i);
    packed[i] = row[i] > 0 ? i : likeliest;
  }
  const double whole = std::ldexp(1, 32 - index_bits);
  while (!under.empty() && !over.empty()) {
    const std::uint32_t column = under.back(), donor = over.back();
    under.pop_back();
    const double own = row[column] > 0 ? std::clamp(std::round(row[column] * whole), 1.0, whole - 1) : 0;
    packed[column] = static_cast<std::uint32_t>(own) << index_bits | donor;
    row[donor] -= 1 - row[column];
    if (row[donor] < 1) {
      over.pop_back();
      under.push_back(donor);
    }
  }
  words.insert(words.end(), packed.begin(), packed.end());
}

expr::Table<Int> alias_table(const std::vector<std::vector<double>>& rows, int index_bits) {
  std::vector<std::uint32_t> words;
  for (const std::vector<double>& row : rows) append_alias_row(row, index_bits, words);
  return expr::Table<Int>({words.begin(), words.end()});
}

}  // namespace

Choice::Choice(const std::vector<Xform>& xforms)
    : index_bits_(static_cast<int>(std::bit_width(xforms.size() - 1))), plain_(chances(xforms, {})) {
  for (const Xform& xform : xforms) rows_.push_back(chances(xforms, xform.xaos));
  if (std::equal(rows_.begin() + 1, rows_.end(), rows_.begin())) rows_.resize(1);
}

Int Choice::pick(const expr::Table<Int>& table, Int row, Int bits) const {
  const Int column = shift_right_unsigned(bits, 32 - index_bits_);
  const Int word = table[row + column];
  const Int within = bits & Int(0xFFFFFFFFU >> index_bits_);
  return select_int(within < shift_right_unsigned(word, index_bits_), column, word & Int((1 << index_bits_) - 1));
}

Int Choice::first(Int bits) const { return index_bits_ == 0 ? 0 : pick(alias_table({plain_}, index_bits_), 0, bits); }

Int Choice::next(Int last, Int bits) const {
  if (index_bits_ == 0) return 0;
  return pick(alias_table(rows_, index_bits_), rows_.size() == 1 ? Int(0) : last << index_bits_, bits);
}

std::vector<double> Choice::visits() const {
  if (rows_.size() == 1) return rows_.front();
  constexpr int steps = 64;
  std::vector<double> now = plain_, mean(plain_.size());
  for (int step = 0; step < steps; ++step) {
    std::vector<double> after(now.size());
    for (std::size_t from = 0; from < now.size(); ++from) {
      for (std::size_t to = 0; to < now.size(); ++to) after[to] += now[from] * rows_[from][to];
      mean[from] += now[from] / steps;
    }
    now = std::move(after);
  }
  return mean;
}

}  // namespace flambeau::program
