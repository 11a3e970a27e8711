// Any bytes must give entries or an Error, and whatever is read must be written and read back whole.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "flambeau/error.hpp"
#include "flambeau/file.hpp"

using namespace flambeau;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ReadOptions options{.ignore_unknown = true};
  std::vector<Entry> entries;
  try {
    entries = parse({reinterpret_cast<const char*>(data), size}, "input", options);
  } catch (const Error&) {
    return 0;
  }
  for (const Entry& entry : entries) {
    if (entry.flame.has_value() == !entry.error.empty()) std::abort();
    if (!entry.flame) continue;
    const std::string xml = to_xml({&*entry.flame, 1}).xml;
    const std::vector<Entry> again = parse(xml, "written", options);
    if (again.size() != 1 || again.front().flame != entry.flame) {
      std::fprintf(stderr, "%s\nreads back as another flame. %s\n", xml.c_str(), again.front().error.c_str());
      std::abort();
    }
    to_xml({&*entry.flame, 1}, size % 2 == 0 ? "flam3" : "apophysis7x");
  }
  return 0;
}
