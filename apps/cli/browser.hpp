#pragma once

#include <string>

namespace flambeau::cli {

/// Opens an address in the desktop's browser, if there is one, and lets no other user learn it. It must need no
/// escaping in HTML. Throws an Error if that cannot be done.
void open_browser(const std::string& address);

}  // namespace flambeau::cli
