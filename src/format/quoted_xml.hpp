#pragma once

#include <string>

namespace flambeau::format {

/// Without the marks that mail puts before the lines that it quotes, in whatever parts of `text` have them. A `>` that
/// closes a tag stays, and so do every `<` and every line end.
std::string without_quote_marks(std::string text);

}  // namespace flambeau::format
