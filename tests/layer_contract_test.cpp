// Proves what each pass declares of the layers that it reads and writes.

#include <set>
#include "core/text.h"
#include "each_pass.h"

namespace hogback::test {
namespace {

/// Plausible values for any layer, different for each `variant`.
Terrain with_sample_layer(const Terrain& land, std::string_view name, int variant) {
  if (name == kHeight)
    return with_layer(
        land, name, [other = hills(land.size(), 7 + variant)](int x, int y) { return other.height()(x, y); });
  const std::map<std::string_view, double> scales{{kWear, 9},          {kDeposit, 20},      {kFlow, 1e6},
                                                  {kBedLevel, 50},     {kBedThickness, 60}, {kLooseSand, 5},
                                                  {kWashDistance, 90}, {kWashHeight, 200},  {kFoldEast, 40},
                                                  {kFoldSouth, 40},    {kRain, 2}};
  return with_layer(land, name, [&](int x, int y) {
    // A sea, a lake, and a river that runs from coast to coast.
    const int source = 10 + 5 * variant;
    const bool river = ((y == 30 || y == 42) && x >= source) || (x == source && y > 30 && y < 42);
    if (name == kWaters)
      return x > 50 + 6 * variant ? 3.0 : std::hypot(x - 25, y - 15) < 7 ? 2.0 : river ? 1.0 : 0.0;
    if (name == kHighlands) return (y < 36) == (variant == 1) ? 1.0 : 0.0;  // along one arm of that river
    if (name == kDrawn) return river ? 1.0 : 0.0;
    if (name == kWaterDepth) {  // a deep lake, and a puddle in each pit
      bool pit = true;
      for_neighbours(land.height(), x, y,
                     [&](int u, int v, double) { pit = pit && land.height()(u, v) > land.height()(x, y); });
      return std::hypot(x - 25 - 8 * variant, y - 15) < 7 ? 30.0 : pit ? 0.1 : 0.0;
    }
    const double scale = scales.contains(name) ? scales.at(name) : 1;
    return scale * (0.5 + 0.45 * std::sin(x / 5.0 + 2 * variant) * std::cos(y / 4.0));
  });
}

template <class Names>
Terrain with_sample_layers(Terrain land, const Names& names) {
  for (const std::string_view name : names) {
    if (name != kHeight && name != kSlope) land = with_sample_layer(land, name, 0);
  }
  return land;
}

Terrain with_every_layer() {
  std::vector<std::string_view> names{"users_own"};
  for (const LayerInfo& layer : kKnownLayers) names.push_back(layer.name);
  return with_sample_layers(hills({70, 50}), names);
}

/// Whether the presence or the values of one layer change what a pass writes or notes. A layer may act only
/// beside a second one, or be hidden by a third, so it is tried alone, with each of the others, and with them
/// all.
bool can_change_result(const Pass& pass, const Settings& settings, std::string_view name) {
  Inputs inputs = test_inputs();
  for (const std::string_view channel : kColour) {  // a river that reaches no water, which earns a note
    const Terrain painting = inputs.at("painting");
    inputs.at("painting") = with_layer(painting, channel, [&](int x, int y) {
      return y == 12 && x > 10 && x < 40 ? 0 : painting.layer(channel)(x, y);
    });
  }
  const auto result = [&](const Terrain& land) {
    PassContext context{.seed = 1, .inputs = &inputs};
    const Terrain after = apply_pass(pass, land, settings, context);
    std::vector<std::vector<float>> written;
    for (const std::string& layer : layers_written(pass, settings))
      written.emplace_back(after.layer(layer).begin(), after.layer(layer).end());
    for (const std::string_view layer : pass.about.keeps_current) {
      if (const Field* kept = after.find(layer)) written.emplace_back(kept->begin(), kept->end());
    }
    return std::pair(written, context.notes);
  };
  const Terrain least = with_sample_layers(hills({70, 50}), layers_read(pass, settings));
  std::vector<std::string> others = layers_read_if_present(pass, settings);
  std::erase(others, name);
  std::vector<Terrain> lands{least, with_sample_layers(least, others)};
  for (const std::string& other : others) lands.push_back(with_sample_layer(least, other, 0));
  return std::any_of(lands.begin(), lands.end(), [&](const Terrain& land) {
    return result(land) != result(with_sample_layer(land, name, 1));
  });
}

class LayerContract : public EachPass {
 protected:
  static Settings settings() { return complete_settings(pass().parameters, lively()); }

  /// Calls the pass itself, without apply_pass to hide any layer from it.
  static Terrain run_unguarded(Terrain land) {
    const Inputs inputs = test_inputs();
    PassContext context{.seed = 1, .inputs = &inputs};
    const LayerSource source = [land](const std::string& name, Range) { return read_layer(land, name); };
    if (pass().erode)
      return erode_ground(land, nullptr, land.size(),
                          [&](Ground& ground) { pass().erode(ground, settings(), source, context); });
    pass().edit(land, settings(), source, context);
    return land;
  }

  static bool same_writes(const Terrain& a, const Terrain& b) {
    const std::vector<std::string> written = layers_written(pass(), settings());
    return std::all_of(written.begin(), written.end(),
                       [&](const std::string& name) { return same_bytes(a.layer(name), b.layer(name)); });
  }
};

TEST_P(LayerContract, NoUndeclaredLayerChangesItsResult) {
  const Terrain full = with_every_layer();
  const std::vector<std::string> declared = layers_given(pass(), settings());
  Terrain::Layers kept = full.layers();
  std::erase_if(kept, [&](const auto& layer) { return !is_among(layer.first, declared); });
  const Terrain expected = run_unguarded(full);
  EXPECT_TRUE(same_writes(run_unguarded(Terrain(full.grid(), kept)), expected));
  EXPECT_EQ(expected.grid(), grid_after(pass(), full.grid(), settings(), std::nullopt));
}

TEST_P(LayerContract, WritesExactlyTheLayersThatItDeclares) {
  const std::vector<std::string> declared = layers_written(pass(), settings());
  std::set<std::string> written;
  for (const Terrain& land : {with_every_layer(), prepared(hills({70, 50}))}) {
    const Terrain after = run_unguarded(land);
    for (const auto& [name, layer] : after.layers()) {
      const bool resampled = pass().new_size && name != kHeight && land.find(name) != nullptr;
      if (layer.get() != land.find(name) && !resampled) written.insert(name);
    }
  }
  EXPECT_THAT(written, testing::UnorderedElementsAreArray(declared));
}

// Declaring too much is no fault in the land, but it reruns a cached pass for nothing and misleads the
// reference.
TEST_P(LayerContract, NeedsWhatItRequiresAndEachDeclaredLayerCanChangeItsResult) {
  const Terrain least = with_sample_layers(hills({70, 50}), layers_read(pass(), settings()));
  for (const std::string_view name : pass().about.reads) {
    if (name == kHeight) continue;
    Terrain::Layers others = least.layers();
    others.erase(std::string(name));
    EXPECT_THAT(refusal([&] { run_unguarded(Terrain(least.grid(), others)); }), HasSubstr(name));
  }
  EXPECT_NO_THROW(run(GetParam(), least, lively()));
  for (const std::string_view name : LayerList{pass().about.reads, pass().about.reads_if_present})
    EXPECT_TRUE(can_change_result(pass(), settings(), name)) << name;
}

INSTANTIATE_TEST_SUITE_P(Every, LayerContract, testing::ValuesIn(kinds()), kind_as_name);

TEST(LayerDeclarations, EachOfTheGroundsLayersCanChangeWhatDropletsDo) {
  for (const std::string_view name : kGroundLayers)
    EXPECT_TRUE(can_change_result(find_pass("droplets"), {}, name)) << name;
}

TEST(LayerDeclarations, APassThatBreaksItsDeclarationIsStopped) {
  const auto fault = [](const std::function<void(Terrain&)>& mischief) -> std::string {
    const Pass pass{.about = {.kind = "trial", .summary = "", .reads_if_present = {kRain}, .writes = {kFlow}},
                    .parameters = {},
                    .edit = [&](Terrain& terrain, const Settings&, const LayerSource&, PassContext&) {
                      terrain.set(kFlow, Field(terrain.size(), 1.0F));
                      mischief(terrain);
                    }};
    try {
      PassContext context;
      apply_pass(pass, with_every_layer(), {}, context);
      return "";
    } catch (const std::logic_error& error) {
      return error.what();
    }
  };
  EXPECT_EQ(fault([](Terrain& land) { static_cast<void>(land.find(kRain)); }), "");
  EXPECT_THAT(fault([](Terrain& land) { static_cast<void>(land.find(kWear)); }),
              HasSubstr("reads the layer 'wear'"));
  EXPECT_THAT(fault([](Terrain& land) { static_cast<void>(land.height()); }),
              HasSubstr("reads the layer 'height'"));
  for (const std::string_view name : {kWear, kRain})
    EXPECT_THAT(fault([=](Terrain& land) { land.set(name, land.layer(kFlow)); }),
                HasSubstr("writes the layer"));
  EXPECT_THAT(fault([](Terrain& land) { land.set_sea_level(3); }), HasSubstr("the grid"));
}

TEST(LayerDeclarations, NameOnlyKnownLayers) {
  std::set<std::string_view> known;
  for (const LayerInfo& layer : kKnownLayers) known.insert(layer.name);
  for (const Pass& pass : catalogue()) {
    for (const std::string& name : layers_given(pass, {})) EXPECT_THAT(known, testing::Contains(name));
    for (const std::string& name : layers_written(pass, {})) EXPECT_THAT(known, testing::Contains(name));
  }
}

TEST(LayerDeclarations, ResamplingMakesNoNewCategory) {
  for (const LayerInfo& layer : kKnownLayers) {
    if (layer.kind != LayerKind::categorical) continue;
    const Terrain land =
        with_layer(hills({20, 20}), layer.name, [](int x, int y) { return x + y > 17 ? 3 : 0; });
    for (const double side : {13.0, 47.0}) {
      const Terrain resampled = run("resample", land, {{"size", side}});
      const Field& values = resampled.layer(layer.name);
      EXPECT_THAT(std::set(values.begin(), values.end()), testing::ElementsAre(0, 3)) << layer.name;
    }
  }
}

}  // namespace
}  // namespace hogback::test
