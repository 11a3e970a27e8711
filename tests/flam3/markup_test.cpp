// What users add to the printed flames.

#include "flam3/tools.hpp"

namespace flambeau::test {
namespace {

using Additions = Tools;

TEST_F(Additions, ACommentKeepsItsOrderCaseAndQuotes) {
  const std::string printed =
      output_of(ours(R"(clone=one.flame comment='say "hi" <URL.x a="1 &lt; 2">b</URL.x> &amp; go' flam3-genome)"));
  EXPECT_TRUE(contains(printed, R"(say "hi"<URL.x a="1 &lt; 2">b</URL.x>&amp; go</edit>)"));
}

TEST_F(Additions, WhatIsNotWellFormedIsRefused) {
  for (const std::string comment : {"<a", "<a>", "</a>", "1 < 2", "<a b/>", "<a></A>", "a</comment>b"}) {
    EXPECT_TRUE(fails(ours("clone=one.flame comment='" + comment + "' flam3-genome"), 1, "comment is not well-formed"));
  }
  for (const std::string extras : {"a", "a b=\"c\"", "a=\"b", R"(a="b"c")"}) {
    EXPECT_TRUE(fails(ours("clone=one.flame extras='" + extras + "' flam3-genome"), 1, "extras is not well-formed"));
  }
}

}  // namespace
}  // namespace flambeau::test
