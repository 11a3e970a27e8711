// Run by the build: writes sRGB as an ICC profile to the file named, as a list of C++ characters.

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <fstream>
#include <vector>

int main(int /*argc*/, char** argv) {
  cmsHPROFILE profile = cmsCreate_sRGBProfile();
  // More viewers and print drivers read version 2 than 4. It has only tables for curves.
  cmsSetProfileVersion(profile, 2.1);
  const auto* const exact = static_cast<const cmsToneCurve*>(cmsReadTag(profile, cmsSigRedTRCTag));
  std::array<cmsUInt16Number, 1024> table{};
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = cmsEvalToneCurve16(exact, (i * 65535 + 511) / 1023);
  cmsToneCurve* const curve = cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data());
  cmsWriteTag(profile, cmsSigRedTRCTag, curve);
  cmsFreeToneCurve(curve);

  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::vector<unsigned char> bytes(size);
  if (size == 0 || cmsSaveProfileToMem(profile, bytes.data(), &size) == 0) return 1;
  cmsCloseProfile(profile);

  // Every build must give the same bytes, and Little CMS has no way to set the date or the platform.
  constexpr std::array<unsigned char, 20> date_and_platform{2000 / 256, 2000 % 256, 0, 1, 0,   1,   0,   0,
                                                            0,          0,          0, 0, 'a', 'c', 's', 'p'};
  std::ranges::copy(date_and_platform, bytes.begin() + offsetof(cmsICCHeader, date));
  std::ofstream file(argv[1]);
  for (const unsigned byte : bytes) file << "'\\" << std::oct << byte << "',";
  return file.flush() ? 0 : 1;
}
