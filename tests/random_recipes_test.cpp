// Random passes with random settings, in a random order, over small and awkward land.

#include "core/hash.h"
#include "export/output.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "recipe/parse.h"
#include "recipe/resolved.h"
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

/// Points on the land, or now and then beside it or on top of one another.
Value random_geometry(const Parameter& parameter, const Terrain& land, Dice& dice) {
  const double spread = dice.one_in(8) ? 1.5 : 1;
  const auto place = [&](int samples, double cell) {
    return (0.5 + spread * (dice.unit() - 0.5)) * (samples - 1) * cell;
  };
  Points points(parameter.name == "outline" ? 3 + dice.below(3)
                : parameter.name == "at"    ? 1 + dice.below(2)
                                            : 2 + dice.below(3));
  for (Point& point : points)
    point = {place(land.size().width, land.grid().cell_x), place(land.size().height, land.grid().cell_y)};
  if (dice.one_in(12)) points.push_back(points.back());
  if (parameter.type == ParameterType::points) {
    if (parameter.name == "points") std::ranges::sort(points, {}, &Point::x);  // as `curve` needs
    return points;
  }
  Waypoints line;
  for (const Point point : points) {
    line.push_back({point});
    if (dice.one_in(4))
      line.back() = {point, dice.unit() * (parameter.type == ParameterType::strokes ? 1 : 300)};
  }
  return parameter.type == ParameterType::strokes ? Value(Polylines{line}) : Value(line);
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
    } else if (parameter.type == ParameterType::run) {
      settings[key] = "earlier";
    } else if (parameter.takes_points() || parameter.type == ParameterType::strokes) {
      settings[key] = random_geometry(parameter, land, dice);
    } else if (parameter.type == ParameterType::text) {
      settings[key] = std::array{"Ford", "<Å & \"B\">", "黄河", "نهر"}[dice.below(4)];
    } else if (parameter.type == ParameterType::colour) {
      settings[key] = std::array{"#000000", "#8f5a42", "#ffffff"}[dice.below(3)];
    } else if (parameter.required()) {
      settings[key] = parameter.type == ParameterType::painting ? "painting" : "ramp";
    }
  }
  if (pass.about.kind == "dunes")
    settings["spacing"] = std::clamp(land.grid().extent(), 0.1, 1e6);  // it sets the work
  return settings;
}

void expect_finite(const Pass& pass, const Terrain& before, const Terrain& land) {
  const bool had_voids = std::any_of(before.height().begin(), before.height().end(), is_void);
  for (const std::string& name : land.layer_names()) {
    const Field& layer = land.layer(name);
    const double faults = sum_cells(layer.cells(), [&](std::size_t i) {
      const bool may_be_void = name == kHeight && (pass.new_size ? had_voids : is_void(before.height()[i]));
      return !std::isfinite(layer[i]) && !(may_be_void && is_void(layer[i]));
    });
    EXPECT_EQ(faults, 0) << name << " after " << pass.about.kind;
  }
}

/// The land with the layers that the pass cannot do without.
Terrain with_needs_of(const Pass& pass, Terrain land) {
  for (const std::string_view name : pass.about.reads) {
    if (land.find(name) == nullptr)
      land = with_layer(land, name, [](int x, int y) { return 0.25 * ((x / 3 + y / 2) % 5); });
  }
  return land;
}

/// The passes that accept their random settings, of six. `opening` is tried first.
Recipe random_recipe(const Pass& opening, std::uint64_t seed, Dice& dice) {
  Terrain land = with_needs_of(opening, random_land(dice));
  const Inputs inputs = test_inputs(land.grid());
  Recipe recipe{.name = "random", .seed = seed, .start = {.file = "land"}, .rivers = dice.one_in(2)};
  recipe.in_memory.emplace("land", land);
  for (const auto& [name, input] : inputs) recipe.in_memory.emplace(name, input);
  for (int n = 0; n < 6; ++n) {
    const Pass& pass = n == 0 ? opening : catalogue()[dice.below(catalogue().size())];
    Step step{&pass, "step" + std::to_string(n), random_settings(pass, land, dice), true, false, "random"};
    try {
      step.settings = complete_settings(pass.parameters, step.settings);
      PassContext context{hash(seed, step.id), {}, &inputs};
      const Terrain after = apply_step(step, land, context);
      expect_finite(pass, land, after);
      land = after;
      recipe.steps.push_back(step);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a clear refusal is a right answer
    }
  }
  return recipe;
}

class RandomRecipes : public InFolder {
 protected:
  /// Calls `check` for `rounds` recipes that open with each pass. HOGBACK_RECIPES=FIRST tries others.
  static void for_recipes(std::size_t rounds, const std::function<void(const Recipe&, Dice&)>& check) {
    const char* chosen = std::getenv("HOGBACK_RECIPES");  // NOLINT(concurrency-mt-unsafe)
    const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 0;
    for (std::uint64_t seed = first; seed < first + rounds * catalogue().size(); ++seed) {
      SCOPED_TRACE("recipe " + std::to_string(seed));
      Dice dice(seed);
      const Recipe recipe = random_recipe(catalogue()[seed % catalogue().size()], seed, dice);
      std::string story;
      for (const Step& step : recipe.steps) story += std::string(step.pass->about.kind) + " ";
      SCOPED_TRACE(story);
      EXPECT_NO_THROW(check(recipe, dice));
    }
  }

  /// Nothing where the run is refused.
  static std::optional<RunResult> attempt(const Recipe& recipe) {
    try {
      return run_from_disk(recipe);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
};

TEST_F(RandomRecipes, GiveFiniteLandOrAClearRefusal) {
  std::map<std::string_view, int> ran;
  for_recipes(4, [&](const Recipe& recipe, Dice&) {
    for (const Step& step : recipe.steps) ++ran[step.pass->about.kind];
  });
  for (const Pass& pass : catalogue())
    EXPECT_GT(ran[pass.about.kind], 0) << pass.about.kind << " was always refused";
}

TEST_F(RandomRecipes, GiveTheSameLandFromACacheInAWindowOrWithFewLayers) {
  std::size_t compared = 0;
  for_recipes(1, [&](Recipe recipe, Dice& dice) {
    const std::optional<RunResult> whole = attempt(recipe);
    if (!whole) return;
    ++compared;
    const Terrain& land = whole->terrain;
    StepCache cache(std::size_t{1} << 26U);
    for (int run = 0; run < 2; ++run)
      EXPECT_TRUE(same_bytes(run_from_disk(recipe, {}, &cache).terrain, land));

    std::vector<std::string> wanted{land.layer_names()[dice.below(land.layers().size())]};
    const RunResult few = run_recipe(recipe, disk_files(), {}, [&](const Grid&) { return wanted; });
    EXPECT_TRUE(same_bytes(few.terrain.height(), land.height()));
    EXPECT_TRUE(
        same_bytes(with_deferred(few.terrain, few.deferred, wanted).layer(wanted[0]), land.layer(wanted[0])))
        << wanted[0];

    const Place corner{dice.below(land.size().width), dice.below(land.size().height)};
    recipe.start.window = {
        corner.x,
        corner.y,
        {1 + dice.below(land.size().width - corner.x), 1 + dice.below(land.size().height - corner.y)}};
    EXPECT_TRUE(
        same_bytes(run_from_disk(recipe).terrain.height(), crop(land.height(), *recipe.start.window)));
  });
  EXPECT_GT(compared, catalogue().size() * 3 / 4);
}

TEST_F(RandomRecipes, AreSavedAndExportedOrClearlyRefused) {
  std::size_t written = 0;
  for_recipes(1, [&](const Recipe& recipe, Dice& dice) {
    if (!attempt(recipe)) return;
    const std::string text = resolved_text(recipe, ".");
    EXPECT_EQ(resolved_text(parse_recipe(text, "saved", "."), "."), text);
    ExportOptions exports;
    if (dice.one_in(2))
      exports.targets.emplace_back(export_targets()[dice.below(export_targets().size())].name);
    const Path folder = path(std::to_string(recipe.seed));
    try {
      write_output(recipe, exports, run_recipe(recipe, disk_files(), {}, layers_to_write(recipe, exports)),
                   folder);
      EXPECT_TRUE(exists(folder / "height.tif"));
      ++written;
    } catch (const InputError&) {
      EXPECT_FALSE(exists(folder)) << "a refused run leaves nothing";
    }
  });
  EXPECT_GT(written, catalogue().size() / 2);
}

}  // namespace

}  // namespace hogback::test
