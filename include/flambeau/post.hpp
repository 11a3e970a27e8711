#pragma once

#include <string>
#include <string_view>

namespace flambeau {

/// Text that was copied from a forum or a blog, for `parse`, without what the site did to its flames: curly quotes and
/// dashes, HTML's entities and tags, BBCode, invisible characters, and lines that were cut at a fixed width. It is
/// `content` itself unless the flames then read better, and also if that is a picture or has over 4 MiB.
std::string mended_post(std::string_view content);

}  // namespace flambeau
