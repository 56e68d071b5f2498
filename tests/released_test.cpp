// The two promises of docs/releases.md, tested on what each release left in tests/released.

#include <fmt/format.h>
#include <gtest/gtest-spi.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "core/text.h"
#include "import/land.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "released/digest.h"
#include "run/cache.h"
#include "run/runner.h"
#include "support.h"

namespace hogback::test {
namespace {

namespace pinned = hogback::released;
using PinnedJson = nlohmann::json;

const Path kReleases = Path(HOGBACK_SOURCE_DIR) / "tests" / "released";
constexpr std::string_view kBuiltInPrefix = "built-in-";

/// The names in a folder that start and end so, sorted. A folder that is missing has none.
std::vector<std::string> names_in(const Path& folder, std::string_view start, std::string_view end) {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(start) && name.ends_with(end)) names.push_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<std::string> releases() {
  std::vector<std::string> names = names_in(kReleases, "", "");
  std::erase_if(names, [](const std::string& name) { return std::isdigit(name[0]) == 0; });
  return names;
}

/// Such as "0.1/pass-fill".
std::vector<std::string> pinned_lands(std::string_view start) {
  std::vector<std::string> lands;
  for (const std::string& release : releases()) {
    for (const std::string& file : names_in(kReleases / release / "lands", start, ".toml"))
      lands.push_back(release + "/" + Path(file).stem().string());
  }
  return lands;
}

Path land_file(const std::string& land, const char* extension) {
  return kReleases / Path(land).parent_path() / "lands" / (Path(land).filename().string() + extension);
}

std::string test_name(const testing::TestParamInfo<std::string>& each) {
  std::string name = each.param;
  std::replace_if(
      name.begin(), name.end(), [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

std::vector<std::string> lines_of(const Path& file) {
  std::vector<std::string> lines = split(read_text(file, 1'000'000), '\n');
  std::erase(lines, "");
  return lines;
}

PinnedJson json_in(const Path& file) { return PinnedJson::parse(std::ifstream(file)); }

class WithFixture : public InFolder, public testing::WithParamInterface<std::string> {
 protected:
  /// The hashes of the command's run of a recipe, which it leaves in "land".
  [[nodiscard]] pinned::Hashes hashes_of(const Path& recipe) const {
    const Reply reply =
        shell("hogback run '" + recipe.string() + "' -o land --layers all --set output.view=false");
    EXPECT_EQ(reply.status, 0) << reply.err;
    return pinned::hash_run(path("land"));
  }
};

using SavedRecipe = WithFixture;

TEST_P(SavedRecipe, KeepsItsBytesAndItsLand) {
  EXPECT_THAT(hashes_of(land_file(GetParam(), ".toml")),
              testing::IsSupersetOf(pinned::read_hashes(land_file(GetParam(), ".hashes"))))
      << "If this is a corrected result or a faster method, run `scripts/pin-release --hashes " << GetParam()
      << "`, and say why in the commit.";
  EXPECT_LE(pinned::relative_difference(pinned::read_band(land_file(GetParam(), ".tif")),
                                        pinned::thinned(pinned::read_band(path("land/height.tif")))),
            0.03);
}

std::vector<std::string> small_lands() {
  std::vector<std::string> lands = pinned_lands("");
  std::erase_if(lands,
                [](const std::string& land) { return land.find(kBuiltInPrefix) != std::string::npos; });
  return lands;
}

INSTANTIATE_TEST_SUITE_P(Released, SavedRecipe, testing::ValuesIn(small_lands()), test_name);
INSTANTIATE_TEST_SUITE_P(SlowReleased, SavedRecipe, testing::ValuesIn(pinned_lands(kBuiltInPrefix)),
                         test_name);

TEST(Released, TheBoundOnLandMeasuresTheRmsAgainstTheRelief) {
  const pinned::Band old{2, 2, {0, 100, 50, NAN}};
  EXPECT_DOUBLE_EQ(pinned::relative_difference(old, {2, 2, {4, 96, 54, NAN}}), 0.04);
  EXPECT_EQ(pinned::relative_difference(old, {2, 2, {0, 100, 50, 0}}), INFINITY);
  EXPECT_EQ(pinned::relative_difference(old, {4, 1, old.values}), INFINITY);
}

TEST(Released, EveryPassHasARecipeThatIsPinnedOrWaitsInNext) {
  std::vector<std::string> folders = releases();
  folders.emplace_back("next");
  for (const Pass& pass : catalogue()) {
    const std::string file = "pass-" + std::string(pass.about.kind) + ".toml";
    EXPECT_TRUE(std::any_of(folders.begin(), folders.end(),
                            [&](const std::string& folder) {
                              return std::filesystem::exists(kReleases / folder / "lands" / file);
                            }))
        << "add tests/released/next/lands/" << file;
  }
}

using NextRelease = InFolder;

TEST_F(NextRelease, TheRecipesAndShellScriptsThatWaitForItRun) {
  if (!std::filesystem::exists(kReleases / "next")) GTEST_SKIP() << "nothing waits for a release";
  std::filesystem::copy(kReleases / "next", path("next"), std::filesystem::copy_options::recursive);
  for (const std::string& release : releases()) {
    std::filesystem::copy(
        kReleases / release / "inputs", path("next/inputs"),
        std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing);
  }
  const auto expect_success = [&](const std::string& line) {
    const Reply reply = shell(line);
    EXPECT_EQ(reply.status, 0) << line << ": " << reply.err;
  };
  for (const std::string& recipe : names_in(path("next/lands"), "", ".toml"))
    expect_success("hogback run -o land next/lands/" + recipe);
  for (const std::string& script : names_in(path("next/programs"), "", ".sh"))
    expect_success("bash next/programs/" + script);
}

/// Lines such as "hills uplift".
std::vector<std::string> acting_passes(const std::string& release) {
  return lines_of(kReleases / release / "interface/acting.txt");
}

std::string first_release_with(const std::string& acting_pass) {
  const std::vector<std::string> all = releases();
  return *std::find_if(all.begin(), all.end(), [&](const std::string& release) {
    return is_among(acting_pass, acting_passes(release));
  });
}

using ReleasedBuiltIn = WithFixture;

TEST_P(ReleasedBuiltIn, KeepsItsExtentInputsLayersAndPassesAndEachPassStillActs) {
  const std::string name = Path(GetParam()).filename().string().substr(kBuiltInPrefix.size());
  const Recipe saved = load_recipe(land_file(GetParam(), ".toml"));
  Recipe recipe = load_recipe(name);
  EXPECT_EQ(recipe.start.extent.value_or(4000), saved.start.extent.value_or(4000));
  ASSERT_GE(recipe.inputs.size(), saved.inputs.size());
  for (std::size_t n = 0; n < recipe.inputs.size(); ++n) {
    if (n < saved.inputs.size()) {
      ASSERT_EQ(recipe.inputs[n].name, saved.inputs[n].name);
      recipe.inputs[n].file = saved.inputs[n].file;
    }
    EXPECT_TRUE(recipe.inputs[n].optional || (n < saved.inputs.size() && !saved.inputs[n].optional));
  }
  EXPECT_THAT(check_layers(recipe), testing::IsSupersetOf(check_layers(saved)));
  EXPECT_THAT(kept_layers(recipe), testing::IsSupersetOf(kept_layers(saved)));
  for (const Step& step : saved.steps) {
    for (const auto& [key, value] : step.settings) {
      Recipe copy = recipe;
      EXPECT_NO_THROW(apply_setting(copy, step.id + "." + key + "=" + value_text(value)));
    }
  }

  set_size(recipe, 96);
  apply_setting(recipe, "terrain.start_size=48");
  StepCache cache(std::size_t{1} << 29U);
  const Terrain whole = run_from_disk(recipe, {}, &cache).terrain;
  int acting = 0;
  const std::string release = Path(GetParam()).parent_path();
  for (const std::string& line : acting_passes(release)) {
    if (split(line, ' ').at(0) != name) continue;
    Recipe without = recipe;
    apply_setting(without, split(line, ' ').at(1) + ".enabled=false");
    ++acting;
    if (first_release_with(line) != release) continue;  // that release's test makes the same run
    try {
      EXPECT_FALSE(same_bytes(run_from_disk(without, {}, &cache).terrain, whole)) << line;
    } catch (const InputError& error) {
      // It acts if a later pass cannot do without it.
      EXPECT_THAT(error.what(),
                  testing::AnyOf(HasSubstr("reads the layer"), HasSubstr("no way for the road")));
    }
  }
  EXPECT_GT(acting, 0);
}

/// Those that are a built-in recipe as it comes, and not on some file.
std::vector<std::string> plain_built_ins() {
  std::vector<std::string> lands = pinned_lands(kBuiltInPrefix);
  std::erase_if(lands, [](const std::string& land) {
    return Path(land).filename().string().find('-', kBuiltInPrefix.size()) != std::string::npos;
  });
  return lands;
}

INSTANTIATE_TEST_SUITE_P(SlowReleased, ReleasedBuiltIn, testing::ValuesIn(plain_built_ins()), test_name);

/// Expects `now` to accept all that `old` did. Both are JSON Schema, or parameters of `passes --json`.
// NOLINTNEXTLINE(misc-no-recursion)
void expect_no_narrower(const PinnedJson& old, const PinnedJson& now, const std::string& place) {
  if (!old.is_structured()) {
    EXPECT_EQ(now, old) << place;
    return;
  }
  for (const auto& item : old.items()) {
    const std::string& key = item.key();
    const PinnedJson& was = item.value();
    const bool words =
        was.is_string() && is_among(key, {"description", "title", "help", "summary", "method"});
    if (words || key == "slider") continue;
    const PinnedJson::json_pointer member("/" + key);
    ASSERT_TRUE(now.contains(member)) << place << "/" << key;
    const PinnedJson& is = now[member];
    if (key == "minimum") {
      EXPECT_LE(is, was) << place;
    } else if (key == "maximum" || key == "maxItems") {
      EXPECT_GE(is, was) << place;
    } else if (key == "range" && was.is_array()) {
      EXPECT_TRUE(is[0] <= was[0] && is[1] >= was[1]) << place << ": " << is << " was " << was;
    } else if (key == "enum" || key == "choices") {
      EXPECT_THAT(is.get<std::vector<PinnedJson>>(),
                  testing::IsSupersetOf(was.get<std::vector<PinnedJson>>()))
          << place;
    } else if (key == "optional" || key == "required") {
      EXPECT_TRUE(is == was || is == (key == "optional")) << place << "/" << key;
    } else if (key == "type" && was == "number") {
      EXPECT_TRUE(is == "number" || is == "number_or_layer") << place;
    } else {
      expect_no_narrower(was, is, place + member.to_string());
    }
  }
}

/// A list of objects as an object, by the value that each has for `key`.
PinnedJson keyed_by(const PinnedJson& list, const char* key) {
  PinnedJson all;
  for (const PinnedJson& each : list) all[each.at(key).get<std::string>()] = each;
  return all;
}

/// The places in a file of JSON, each with the type of its value. All the items of a list have one place.
std::set<std::string> shape_of(const PinnedJson& json) {
  std::set<std::string> places;
  const PinnedJson leaves = json.flatten();
  for (const auto& leaf : leaves.items()) {
    std::string place = leaf.key();
    std::erase_if(place, [](char letter) { return std::isdigit(letter) != 0; });
    if (!leaf.value().is_null()) places.insert(place + " " + leaf.value().type_name());
  }
  return places;
}

class Release : public WithFixture {
 protected:
  static Path fixture(const std::string& name) { return kReleases / GetParam() / name; }

  /// Its files name each other by relative paths, so they are copied together.
  void copy_fixtures() const {
    std::filesystem::copy(fixture(""), path("copy"), std::filesystem::copy_options::recursive);
  }
};

TEST_P(Release, PassesKeepTheirKeysDefaultsAndChoicesAndRangesOnlyWiden) {
  const auto by_name = [](const PinnedJson& list) {
    PinnedJson passes = keyed_by(list, "kind");
    for (PinnedJson& pass : passes) pass["parameters"] = keyed_by(pass["parameters"], "name");
    return passes;
  };
  const PinnedJson old = by_name(json_in(fixture("interface/passes.json")));
  PinnedJson now = by_name(PinnedJson::parse(shell("hogback passes --json").out));
  for (const auto& pass : old.items()) {
    PinnedJson& parameters = now[pass.key()]["parameters"];
    for (const PinnedJson& parameter : parameters) {
      EXPECT_TRUE(pass.value()["parameters"].contains(parameter["name"]) || parameter["required"] == false)
          << "a new key cannot be required: " << parameter;
    }
    if (pass.value()["parameters"].is_null()) parameters = nullptr;
  }
  expect_no_narrower(old, now, "");
}

TEST_P(Release, RecipesKeepTheirOtherKeys) {
  PinnedJson old = json_in(fixture("interface/schema.json"));
  old["properties"]["format"] = PinnedJson::object();  // the saved recipes show that their format is read
  expect_no_narrower(old, PinnedJson::parse(shell("hogback recipes --schema").out), "");
}

TEST_P(Release, TheCommandKeepsItsOptions) {
  std::map<std::string, std::string> help;
  for (const std::string& line : lines_of(fixture("interface/options.txt"))) {
    const std::vector<std::string> words = split(line, ' ');
    if (!help.contains(words[0])) help[words[0]] = shell("hogback " + words[0] + " --help").out;
    EXPECT_THAT(help[words[0]], testing::ContainsRegex("[ ,]" + words[1] + "[ ,]")) << line;
  }
  EXPECT_TRUE(help.contains("run"));
}

TEST_P(Release, StoredRunsOpenWithEveryLayer) {
  int runs = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(fixture("stored"))) {
    const Path folder = entry.path().parent_path();
    if (entry.path().filename() != "recipe.toml") continue;
    ++runs;
    std::vector<std::string> notes;
    const Terrain land = read_land(folder, {}, notes).terrain;
    EXPECT_THAT(notes, testing::IsEmpty());
    const auto values = [](const Field& field) { return std::vector(field.begin(), field.end()); };
    EXPECT_EQ(values(land.height()), pinned::read_band(folder / "height.tif").values);
    for (const std::string& file : names_in(folder / "layers", "", ".tif"))
      EXPECT_EQ(values(land.layer(Path(file).stem().string())),
                pinned::read_band(folder / "layers" / file).values);
    if (std::filesystem::exists(folder / "scenery.json")) {
      const PinnedJson scenery = json_in(folder / "scenery.json");
      EXPECT_EQ(land.features().size(), scenery.at("features").size());
      EXPECT_EQ(land.scenery().materials.size(), scenery.at("materials").size());
      EXPECT_EQ(land.scenery().scatters.size(), scenery.at("scatters").size());
    }
    EXPECT_EQ(shell("hogback run '" + entry.path().string() + "' -o again").status, 0);
  }
  EXPECT_GT(runs, 0);
}

TEST_P(Release, AStoredRunsOwnRecipeRunsAgainIntoItsFolder) {
  copy_fixtures();
  int runs = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(fixture("stored"))) {
    if (entry.path().filename() != "recipe.toml") continue;
    ++runs;
    const Path folder = "copy" / entry.path().parent_path().lexically_relative(fixture(""));
    const Reply reply = shell(fmt::format("hogback run '{0}/recipe.toml' -o '{0}'", folder.string()));
    EXPECT_EQ(reply.status, 0) << reply.err;
  }
  EXPECT_GT(runs, 0);
}

TEST_P(Release, ShellScriptsWriteTheSameFilesAfreshAndOverTheirOldOnes) {
  copy_fixtures();
  const std::vector<std::string> scripts = names_in(fixture("programs"), "", ".sh");
  EXPECT_EQ(scripts.empty(), names_in(fixture("stored"), "", "").empty());
  for (const std::string& script : scripts) {
    const Path stored = "stored" / Path(script).stem();
    for (const Path& folder : {Path("fresh"), "copy" / stored}) {
      const Reply reply = shell(fmt::format("mkdir -p {0} && cd {0} && bash '{1}'", folder.string(),
                                            path("copy/programs/" + script).string()));
      ASSERT_EQ(reply.status, 0) << reply.err;
      for (const std::string& file : lines_of(fixture(stored / "files.txt"))) {
        ASSERT_TRUE(std::filesystem::exists(path(folder / file))) << folder / file;
        if (!file.ends_with("json")) continue;
        EXPECT_THAT(shape_of(json_in(path(folder / file))),
                    testing::IsSupersetOf(shape_of(json_in(fixture(stored / file)))))
            << file;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(SlowReleased, Release, testing::ValuesIn(releases()), test_name);

TEST(Released, ANarrowerRangeALostChoiceOrAnotherDefaultIsCaught) {
  const PinnedJson old{{"range", {0, 5}}, {"choices", {"a", "b"}}, {"default", 1}, {"help", "Old words."}};
  const auto with = [&](const char* key, const PinnedJson& value) {
    PinnedJson now = old;
    now[key] = value;
    expect_no_narrower(old, now, "here");
  };
  with("range", {-1, 6});
  with("choices", {"a", "c", "b"});
  with("help", "New words.");
  EXPECT_NONFATAL_FAILURE(with("range", {0, 4}), "here");
  EXPECT_NONFATAL_FAILURE(with("choices", PinnedJson::array({"a"})), "here");
  EXPECT_NONFATAL_FAILURE(with("default", 2), "here");
}

}  // namespace
}  // namespace hogback::test
