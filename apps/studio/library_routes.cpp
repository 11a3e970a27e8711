// The user's folders of flames.

#include "studio/workshop.hpp"

namespace flambeau::studio {

void add_library_routes(Routes& /*routes*/, Workshop& /*shop*/) {}

}  // namespace flambeau::studio
