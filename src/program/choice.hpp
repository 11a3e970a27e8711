#pragma once

#include <cstdint>
#include <vector>

#include "expr/graph.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::program {

/// Picks xforms by alias tables, in constant time and to one part in 2^32.
class Choice {
 public:
  explicit Choice(const std::vector<Xform>& xforms);

  /// An orbit's first xform, from 32 random bits.
  expr::Int first(expr::Int bits) const;
  /// The xform to follow `last`.
  expr::Int next(expr::Int last, expr::Int bits) const;

  /// The length of the table that `next` looks up.
  std::size_t words() const { return index_bits_ == 0 ? 0 : rows_.size() << index_bits_; }
  /// The share of steps that each xform gets, roughly.
  std::vector<double> visits() const;
  /// The chances after each xform, or one row for all.
  const std::vector<std::vector<double>>& rows() const { return rows_; }

 private:
  expr::Int pick(const expr::Table<expr::Int>& table, expr::Int row, expr::Int bits) const;

  int index_bits_;
  std::vector<double> plain_;  ///< The chances without xaos.
  std::vector<std::vector<double>> rows_;
};

}  // namespace flambeau::program
