#include "studio/studio.hpp"

#include <chrono>
#include <thread>

#include "flambeau/system.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

/// Ends the process when a signal has asked for that.
void heed_signals(const Routes& routes, const std::stop_token& stop) {
  try {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) os::check_signals();
  } catch (const os::Interrupted&) {
    routes.end();
    os::die_of_signal();
  }
}

}  // namespace

void serve(const Settings& settings, const std::function<void(const std::string&)>& announce) {
  Workshop shop(settings);
  Routes routes;
  // It takes its port first, so that a studio that cannot start has begun nothing.
  Server server(settings.port, [&](const Request& request) { return routes.answer(request); });
  for (const auto add : {add_file_routes, add_preview_routes, add_schema_routes, add_structure_routes,
                         add_palette_routes, add_breed_routes, add_library_routes, add_export_routes})
    add(routes, shop);
  os::defer_signals();
  const std::jthread watcher([&](const std::stop_token& stop) { heed_signals(routes, stop); });
  announce(server.address());
  server.run();
}

}  // namespace flambeau::studio
