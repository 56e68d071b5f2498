#include "landform/local/creases.h"

#include "core/hash.h"
#include "filter/blur.h"

namespace hogback::local {
namespace {

/// Lengths are in the world's cells. The gains and the jags were chosen by eye.
struct CreaseTuning {
  /// The bands lie between these blurs, and have about this many radians to a cell.
  static constexpr std::array kBlurs{0.6, 1.5, 3.4};
  static constexpr std::array kWaveNumbers{0.95F, 0.42F};
  /// They make up for the part of a ridge that is outside its band.
  static constexpr std::array kGains{1.6F, 1.3F};
  /// Noise of this wavelength shifts each band's phase by this many radians, so that a crest is not a smooth
  /// curve.
  static constexpr double kJagLength = 1.7;
  static constexpr std::array kJags{0.25F, 0.09F};
};

/// A triangular wave less its fundamental, over that fundamental, where the sine of its phase is `sine`. It
/// is a parabola fitted to that ratio.
float harmonics(float sine) { return 0.234F + (0.24F * sine - 0.69F) * sine; }

Field central_difference(const Field& field, int step_x, int step_y, float scale) {
  Field result(field.size());
  for_rows(field.height(), [&](int y) {
    const int north = std::max(y - step_y, 0);
    const int south = std::min(y + step_y, field.height() - 1);
    for (int x = 0; x < field.width(); ++x)
      result(x, y) =
          0.5F * scale *
          (field(std::min(x + step_x, field.width() - 1), south) - field(std::max(x - step_x, 0), north));
  });
  return result;
}

}  // namespace

Creases::Creases(const Field& height, Field crests, Field hollows, double cell, std::uint64_t seed)
    : crests_(std::move(crests)),
      hollows_(std::move(hollows)),
      jags_{CreaseTuning::kJagLength * cell, 3, 0.55, hash(seed, "jags")} {
  Field finer = blur(height, CreaseTuning::kBlurs[0], EdgeMode::slope);
  for (std::size_t n = 0; n < CreaseTuning::kGains.size(); ++n) {
    Field broader = blur(height, CreaseTuning::kBlurs[n + 1], EdgeMode::slope);
    Band& band = bands_.emplace_back();
    band.wave = map_cells(height.size(),
                          [&](std::size_t i) { return CreaseTuning::kGains[n] * (finer[i] - broader[i]); });
    const float scale = 1 / CreaseTuning::kWaveNumbers[n];
    band.rise_east = central_difference(band.wave, 1, 0, scale);
    band.rise_south = central_difference(band.wave, 0, 1, scale);
    band.bend_cos = central_difference(band.rise_east, 1, 0, scale);
    const Field southward = central_difference(band.rise_south, 0, 1, scale);
    for_cells(height.cells(), [&](std::size_t i) { band.bend_cos[i] -= southward[i]; });
    band.bend_sin = central_difference(band.rise_east, 0, 1, 2 * scale);
    finer = std::move(broader);
  }
}

float Creases::deepening(std::size_t cell) const {
  float depth = 0;
  for (const Band& band : bands_) depth += harmonics(0) * hollows_[cell] * std::max(-band.wave[cell], 0.0F);
  return depth;
}

Plane Creases::relief(const Tile& tile) const {
  Plane height = level_plane(0);
  if (bands_.empty() || (tile.is_all(crests_, 0) && tile.is_all(hollows_, 0))) return height;
  const Plane crests = tile.spline(crests_);
  const Plane hollows = tile.spline(hollows_);
  const std::array<Plane, 2> jags = tile.noise_pair(jags_);
  for (const Band& band : bands_) {
    const Plane wave = tile.spline(band.wave);
    const Plane east = tile.spline(band.rise_east);
    const Plane south = tile.spline(band.rise_south);
    const Plane bend_cos = tile.spline(band.bend_cos);
    const Plane bend_sin = tile.spline(band.bend_sin);
    wide_loop(0, kTileCells,
              [z = height.data(), wave = wave.data(), east = east.data(), south = south.data(),
               bend_cos = bend_cos.data(), bend_sin = bend_sin.data(), crests = crests.data(),
               hollows = hollows.data(), jags = jags[0].data(), more_jags = jags[1].data(),
               jag = CreaseTuning::kJags[&band - bands_.data()]](std::size_t i) {
                const float b = wave[i];
                const float u = east[i] + jag * b * jags[i];
                const float v = south[i] + jag * b * more_jags[i];
                const float bend = std::sqrt(bend_cos[i] * bend_cos[i] + bend_sin[i] * bend_sin[i]) + 1e-12F;
                const float turned = (bend_cos[i] * (u * u - v * v) + 2 * bend_sin[i] * u * v) / bend;
                const float across = std::max(0.5F * (u * u + v * v + (b > 0 ? -turned : turned)), 0.0F);
                const float sine = std::sqrt(across / (b * b + across + 1e-12F));
                // A round knoll or bowl has no line.
                const float line = bend / (bend + 0.25F * std::abs(b));
                const float crest = crests[i];
                const float hollow = hollows[i];
                z[i] += line * std::max(b > 0 ? crest : hollow, 0.0F) * b * harmonics(sine);
              });
  }
  return height;
}

}  // namespace hogback::local
