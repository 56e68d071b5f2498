#include "codecs/png_writer.h"
#include "core/hash.h"
#include "core/srgb.h"
#include "gis/photo.h"
#include "support.h"

namespace hogback::test {
namespace {

class Pngs : public InFolder {
 protected:
  /// The reader is libpng's, which checks every code and checksum.
  void expect_read_back(const Picture& picture) {
    write_picture(disk_file(path("a.png")), picture);
    const Terrain seen = read_photo(path("a.png"));
    ASSERT_EQ(seen.size(), picture.size());
    for (std::size_t channel = 0; channel < kColour.size(); ++channel) {
      const Field& light = seen.layer(kColour[channel]);
      EXPECT_EQ(
          sum_cells(light.cells(), [&](std::size_t i) { return srgb_byte(light[i]) != picture[i][channel]; }),
          0);
    }
    const std::string bytes = read("a.png");
    with_threads(3, [&] { write_picture(disk_file(path("a.png")), picture); });
    EXPECT_TRUE(read("a.png") == bytes);
  }
};

TEST_F(Pngs, NoiseFlatGroundAndRunsOfEveryLengthComeBack) {
  const auto picture = [](Size size, const auto& byte) {
    return map_cells<Pixel>(size, [&](std::size_t i) {
      return Pixel{byte(3 * i), byte(3 * i + 1), byte(3 * i + 2)};
    });
  };
  for (const Size size : {Size{2, 2}, Size{3, 5}, Size{701, 300}}) {
    expect_read_back(picture(size, [](std::size_t i) { return static_cast<std::uint8_t>(hash(1, i)); }));
    expect_read_back(picture(size, [](std::size_t) { return std::uint8_t{0}; }));
    expect_read_back(picture(
        size, [](std::size_t i) { return static_cast<std::uint8_t>(hash(2, i) % 200 == 0 ? i : 7); }));
    // Each value is half as common as the last, which asks for codes longer than the format allows.
    expect_read_back(
        picture(size, [](std::size_t i) { return static_cast<std::uint8_t>(std::countr_zero(hash(3, i))); }));
  }
}

TEST_F(Pngs, AFlatPictureIsSmall) {
  write_picture(disk_file(path("a.png")), Picture({1000, 1000}, Pixel{9, 99, 199}));
  EXPECT_LT(read("a.png").size(), 30'000);
}

TEST(Srgb, TheQuickCurveStaysNearTheTrueOne) {
  for (int n = 0; n <= 2000; ++n) {
    const float light = static_cast<float>(n * n) / 4e6F;
    ASSERT_NEAR(255 * quick_srgb(light), 255 * srgb_from_linear(light), 0.26) << light;
  }
}

}  // namespace
}  // namespace hogback::test
