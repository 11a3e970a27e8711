#pragma once

#include "flambeau/image.hpp"
#include "values.hpp"

namespace flambeau::cli {

/// A grid of small pictures, each with its number under it, counted from 0.
class ContactSheet {
 public:
  ContactSheet(int count, Size cell);

  /// The largest size of this shape that fits a cell.
  Size fit(Size shape) const;
  /// `picture` is 8-bit without alpha, and fits a cell.
  void place(int number, const Image& picture);
  const Image& image() const { return image_; }

 private:
  void write_number(int number, int left, int top);
  std::uint8_t* pixel(int x, int y);

  Size cell_;
  int columns_;
  Image image_;
};

}  // namespace flambeau::cli
