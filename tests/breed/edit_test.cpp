#include "flambeau/edit.hpp"

#include <gtest/gtest.h>

#include "flambeau/error.hpp"

namespace flambeau::test {
namespace {

TEST(RemoveXform, KeepsTheXaosOfTheOthers) {
  Layer layer{.xforms = {{.xaos = {2}}, {}, {.xaos = {3, 4, 5}}}, .finals = {{.name = "first"}, {.name = "second"}}};
  remove_xform(layer, 3);
  remove_xform(layer, 1);
  const Layer left{.xforms = {{.xaos = {2}}, {.xaos = {3, 5}}}, .finals = {{.name = "second"}}};
  EXPECT_EQ(layer, left);
  EXPECT_THROW(remove_xform(layer, 3), Error);
  EXPECT_EQ(layer, left);
}

}  // namespace
}  // namespace flambeau::test
