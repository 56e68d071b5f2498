// Random passes with random settings, in a random order, over small and awkward land.

#include "core/hash.h"
#include "support.h"

namespace hogback::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  double unit() { return unit_float(hash(seed_, rolls_++)); }
  int below(std::size_t count) { return static_cast<int>(hash(seed_, rolls_++) % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }

 private:
  std::uint64_t seed_;
  std::uint64_t rolls_ = 0;
};

Terrain random_land(Dice& dice) {
  const Size size{1 + dice.below(48), 1 + dice.below(48)};
  const Field rough = hills(size, dice.below(1000)).height();
  const double scale = dice.one_in(8) ? 0 : std::pow(10, 4 * dice.unit() - 3);
  const double step = dice.one_in(4) ? 20 * scale + 1e-9 : 1e-9;
  const double cell = std::pow(10, 5 * dice.unit() - 2);
  Terrain land({size, cell, dice.one_in(4) ? cell * 3 : cell}, map_cells(size, [&](std::size_t i) {
                 return static_cast<float>(step * std::round((rough[i] - 100) * scale / step));
               }));
  if (dice.one_in(3))
    land = with_voids(
        land, [salt = dice.below(99)](int x, int y) { return hash(salt, x / 3 * 99 + y / 2) % 7 == 0; });
  if (dice.one_in(3)) land.set_sea_level(0);
  // A recipe may write anything into a layer that passes give a meaning.
  const LayerInfo& layer = kKnownLayers[1 + dice.below(kKnownLayers.size() - 1)];
  const double reach = std::pow(10, 8 * dice.unit() - 1);
  return with_layer(land, layer.name, [&, salt = dice.below(99)](int x, int y) {
    return reach * (unit_float(hash(salt, x / 2 * 99 + y / 2)) - 0.4);
  });
}

Settings random_settings(const Pass& pass, const Terrain& land, Dice& dice) {
  const std::vector<std::string> layers = land.layer_names();
  Settings settings;
  for (const Parameter& parameter : pass.parameters) {
    // These measure only how much work is done.
    const bool work = parameter.unit == "samples" || parameter.unit == "drops" || parameter.name == "steps" ||
                      parameter.name == "scale";
    if (!parameter.required() && parameter.name != "steps" && dice.one_in(2)) continue;
    const std::string key(parameter.name);
    if (parameter.type == ParameterType::layer || parameter.type == ParameterType::new_layer ||
        (parameter.type == ParameterType::varying && dice.one_in(4))) {
      settings[key] = layers[dice.below(layers.size())];
    } else if (parameter.numeric()) {
      const Range range = work              ? Range{parameter.range.low, parameter.name == "scale" ? 2 : 40.0}
                          : dice.one_in(10) ? parameter.range
                                            : parameter.slider;
      const double value = range.low + (range.high - range.low) * dice.unit();
      settings[key] = parameter.type == ParameterType::integer ? std::floor(value) : value;
    } else if (parameter.type == ParameterType::choice) {
      const std::vector<std::string> choices = choices_of(parameter);
      settings[key] = choices[dice.below(choices.size())];
    } else if (parameter.type == ParameterType::flag) {
      settings[key] = dice.one_in(2);
    } else if (parameter.name == "outline" || parameter.type == ParameterType::waypoints) {
      const auto place = [&](int samples, double cell) { return dice.unit() * (samples - 1) * cell; };
      Points points(3 + dice.below(3));
      for (Point& point : points) {
        point.x = place(land.size().width, land.grid().cell_x);
        point.y = place(land.size().height, land.grid().cell_y);
      }
      settings[key] = points;
    } else if (parameter.type == ParameterType::run) {
      settings[key] = "earlier";
    } else if (parameter.takes_points()) {
      settings[key] = Points{{0, 0}, {dice.unit() * land.grid().extent() / 2, 0}};
    } else if (parameter.required()) {
      settings[key] = parameter.type == ParameterType::painting ? "painting" : "ramp";
    }
  }
  if (pass.about.kind == "dunes")
    settings["spacing"] = std::clamp(land.grid().extent(), 0.1, 1e6);  // it sets the work
  return settings;
}

/// HOGBACK_RECIPES=FIRST tries 150 others.
TEST(RandomRecipes, GiveFiniteLandOrAClearRefusal) {
  const char* chosen = std::getenv("HOGBACK_RECIPES");  // NOLINT(concurrency-mt-unsafe)
  const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 0;
  int ran = 0;
  for (std::uint64_t seed = first; seed < first + 150; ++seed) {
    Dice dice(seed);
    Terrain land = random_land(dice);
    std::string story = "recipe " + std::to_string(seed);
    for (int step = 0; step < 6; ++step) {
      const Pass& pass = catalogue()[dice.below(catalogue().size())];
      story += ", " + std::string(pass.about.kind);
      const Terrain before = land;
      try {
        land = run(pass.about.kind, before, random_settings(pass, before, dice), seed);
      } catch (const InputError&) {
        continue;
      }
      ++ran;
      const bool had_voids = std::any_of(before.height().begin(), before.height().end(), is_void);
      for (const std::string& name : land.layer_names()) {
        const Field& layer = land.layer(name);
        const double faults = sum_cells(layer.cells(), [&](std::size_t i) {
          const bool may_be_void =
              name == kHeight && (pass.new_size ? had_voids : is_void(before.height()[i]));
          return !std::isfinite(layer[i]) && !(may_be_void && is_void(layer[i]));
        });
        ASSERT_EQ(faults, 0) << name << " in " << story;
      }
    }
  }
  EXPECT_GT(ran, 750);
}

}  // namespace

}  // namespace hogback::test
