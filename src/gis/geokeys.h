#pragma once

// A coordinate system as GeoTIFF states it: numbered keys (OGC GeoTIFF 1.1). A portable build cannot turn
// most into well-known text, and so carries them as JSON: {"geokeys":{"1024":1,"2057":[6378137.0],"1026":"a
// name"}}.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace hogback {

using GeoKeys = std::map<int, std::variant<int, std::vector<double>, std::string>>;

/// The keys that Hogback reads. Key 0 is its own: the minor revision of the standard.
enum GeoKey {
  kRevisionKey = 0,
  kModelKey = 1024,
  kRasterTypeKey = 1025,
  kCitationKey = 1026,
  kGeographicKey = 2048,
  kGeographicCitationKey = 2049,
  kAngularUnitKey = 2054,
  kAngularUnitSizeKey = 2055,
  kSemiMajorKey = 2057,
  kSemiMinorKey = 2058,
  kInverseFlatteningKey = 2059,
  kProjectedKey = 3072,
  kProjectedCitationKey = 3073,
  kMethodKey = 3075,
  kLinearUnitKey = 3076,
  kLinearUnitSizeKey = 3077,
  kFirstParallelKey = 3078,
  kFalseNorthingKey = 3083,
  kScaleKey = 3092,
  kVerticalKey = 4096,
  kVerticalUnitKey = 4099,
};

inline constexpr std::uint32_t kKeyDirectoryTag = 34735;
inline constexpr std::uint32_t kRealKeysTag = 34736;
inline constexpr std::uint32_t kTextKeysTag = 34737;

/// The contents of those three tags.
struct GeoTags {
  std::vector<std::uint16_t> directory;
  std::vector<double> reals{};
  std::string text{};
};

GeoTags tags_of(const GeoKeys& keys);
/// Throws an InputError where a key points outside its tag.
GeoKeys keys_in(const GeoTags& tags);

std::string geokeys_text(const GeoKeys& keys);
/// Nothing for any other text.
std::optional<GeoKeys> parse_geokeys(const std::string& text);

}  // namespace hogback
