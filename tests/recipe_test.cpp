#include "codecs/png_writer.h"
#include "export/single_file.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "recipe/parse.h"
#include "recipe/resolved.h"
#include "reference/reference.h"
#include "run/runner.h"
#include "support.h"

namespace hogback::test {
namespace {

Recipe parse(const std::string& text) { return parse_recipe(text, "r.toml", "."); }

TEST(Recipes, EachMistakeIsNamedWithItsLineAndCure) {
  const std::string pass = "[[pass]]\nkind = \"droplets\"\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {pass + "inertai = 0.3", "r.toml:3: unknown key 'inertai' for droplets; did you mean 'inertia'?"},
           {pass + "inertia = 3", "r.toml:3: inertia is 3, but must be a number from 0 to 1"},
           {pass + "inertia = nan", "r.toml:3: inertia is nan"},
           {pass + "inertia = \"0.3\"", "r.toml:3: inertia is \"0.3\", but must be a number"},
           {pass + "lifetime = 2.5", "must be a whole number"},
           {pass + "inertia 0.3", "r.toml:3: this is not valid TOML"},
           {"[[pass]]\nkind = noise", "r.toml:2: this is not valid TOML: a value here is not a number"},
           {"[[pass]]\nkind = \"noise\nid = \"a\"", "r.toml:2: this is not valid TOML: a quote is missing"},
           {pass + "count = 50,000", "r.toml:3: the comma in 50,000 may mark decimals or thousands"},
           {"[terrain]\nencoding = \"terarium\"", "did you mean 'terrarium'?"},
           {pass + "mask = \"steep\"", "r.toml:1: pass 'droplets' reads the layer 'steep', which no pass"},
           {pass + pass, "r.toml:3: the pass at r.toml:1 is also called 'droplets'"},
           {"[[pass]]\nkind = \"droplet\"",
            "r.toml:2: there is no pass of kind 'droplet'; did you mean 'droplets'?"},
           {"[[pass]]\nid = \"a\"", "has no kind"},
           {"[[pass]]\nkind = \"combine\"", "b is missing"},
           {"[[pass]]\nkind = \"noise\"\nbasis = \"perlyn\"", "did you mean 'perlin'?"},
           {"[[pass]]\nkind = \"select\"\ninto = \"../x\"", "cannot name a layer"},
           {"[[pass]]\nkind = \"resample\"\nsize = 3000\n[[pass]]\nkind = \"resample\"\nid = \"b\"\nscale = "
            "16",
            "r.toml:4: pass 'b': a size of 48000 x 48000"},
           {"[[pass]]\nkind = \"noise\"\ninto = \"slope\"", "cannot be written"},
           {"[[pass]]\nkind = \"path\"\npoints = [[1, 2], [3]]",
            "r.toml:3: points must be up to 1000 points"},
           {"[[pass]]\nkind = \"restore\"", "reads the layer 'wash_distance'"},
           {"[pass]\nkind = \"noise\"", "double brackets"},
           {"format = 2\nnew_key = 1", "newer Hogback"},
           {"seed = 9007199254740992", "seed is"},
           {"seed = -1", "seed is -1"},
           {"[terrain]\nsize = 40000", "r.toml:2: a size of 40000 x 40000 is impossible"},
           {"[terrain]\nsize = [1, 2, 3]", "[width, height]"},
           {"[inputs]\nmap = \"\"", "give it with -i map=FILE"},
           {"[output]\nlayers = [\"wear\"]", "no pass writes a layer 'wear'"},
       }) {
    EXPECT_THAT(refusal([&, &text = text] { run_from_disk(parse(text)); }), HasSubstr(message)) << text;
  }
}

TEST(Recipes, HaveAtMost256Passes) {
  std::string text;
  for (int n = 0; n < 256; ++n) text += "[[pass]]\nkind = \"fill\"\nid = \"p" + std::to_string(n) + "\"\n";
  EXPECT_EQ(parse(text).steps.size(), 256);
  EXPECT_THAT(refusal([&] { parse(text + "[[pass]]\nkind = \"fill\""); }), HasSubstr("the limit is 256"));
}

TEST(Recipes, ReadTheSameAsPeopleSaveThem) {
  const Recipe clean =
      parse("[terrain]\nsize = 16\nextent = 400.0\n[[pass]]\nkind = \"noise\"\noctaves = 3\nrelief = 50.0\n");
  const Recipe saved = parse(
      "\xEF\xBB\xBF[terrain]\r\n\tsize = 16.0\r\nextent = 400\r\n\r\n[[pass]]\r\nkind = 'Noise'\r\noctaves = "
      "3.0\r\nrelief = 50");
  EXPECT_EQ(resolved_text(saved, "."), resolved_text(clean, "."));
}

TEST(Recipes, NumbersOfAnySizeKeepTheirValue) {
  for (const auto& [text, value] : {std::pair("0.00009", 9e-5),
                                    {"0,00009", 9e-5},
                                    {"2.0e-300", 2e-300},
                                    {"-1.5E-7", -1.5e-7},
                                    {"1000000.0", 1e6},
                                    {".5", 0.5},
                                    {"5.", 5.0}}) {
    const Recipe recipe =
        parse(std::string("[[pass]]\nkind = 'import'\nfile = 'a'\ninto = 'a'\nscale = ") + text);
    EXPECT_EQ(recipe.steps[0].settings.at("scale"), Value(value)) << text;
  }
}

TEST(Recipes, ReadTheSameAsPeopleTypeThem) {
  const std::string clean =
      "description = \"A = 1,5 # True\"\n[inputs]\nMap = \"M.png\"\n[[pass]]\nkind = \"noise\"\ngain = 0.5\n"
      "base = -20.25\nenabled = true\n";
  std::string wide = "\xFF\xFE";
  for (const char letter : clean) wide += {letter, '\0'};
  for (const std::string& text :
       {wide,
        std::string("Description = 'A = 1,5 # True'\r[Inputs]\rMap = \"M.png\"\r[[PASS]] # h\xFCgel\r"
                    "Kind\u00A0= \u201Cnoise\u201D\rGAIN = .5\rbase = \u221220,25 # m\renabled = True")}) {
    EXPECT_EQ(resolved_text(parse(text), "."), resolved_text(parse(clean), "."));
  }
  EXPECT_THAT(resolved_text(parse(clean), "."), AllOf(HasSubstr("A = 1,5 # True"), HasSubstr("Map = ")));
  EXPECT_EQ(parse("description = \"\"\"\nB = 1,5 # x\n\"\"\"\nSeed = 2").description, "B = 1,5 # x\n");
}

TEST(Recipes, APassKeepsItsRandomNumbersWhenOthersChange) {
  const std::string noise = "[[pass]]\nkind = \"noise\"\n";
  const std::string start = "[terrain]\nsize = 16\n";
  const Terrain alone = run_from_disk(parse(start + noise)).terrain;
  EXPECT_TRUE(same_bytes(run_from_disk(parse(start + "[[pass]]\nkind = \"flow\"\n" + noise)).terrain.height(),
                         alone.height()));
  EXPECT_FALSE(same_bytes(run_from_disk(parse(start + noise + "id = \"other\"")).terrain, alone));
  EXPECT_FALSE(
      same_bytes(run_from_disk(parse("seed = 4294967297\n" + start + noise)).terrain, alone));  // 2^32 + 1
}

TEST(Recipes, SettingsReachEveryKindOfValue) {
  Recipe recipe = parse("[terrain]\nsize = [41, 21]\n[[pass]]\nkind = \"droplets\"\ngate_start = 3");
  for (const char* setting : {"droplets.gate_start=off", "droplets.rain=wet", "droplets.Count = 1e3",
                              "droplets.enabled=false", "terrain.size=81"}) {
    apply_setting(recipe, setting);
  }
  EXPECT_THAT(resolved_text(recipe, "."),
              AllOf(HasSubstr("gate_start = \"off\""), HasSubstr("rain = \"wet\""),
                    HasSubstr("count = 1000\n"), HasSubstr("enabled = false"), HasSubstr("size = [81, 41]")));
}

TEST(Recipes, PointsSurviveSettingAndResolving) {
  Recipe recipe = parse("[[pass]]\nkind = \"pad\"\nat = [3, 4.5]");
  EXPECT_EQ(recipe.steps[0].settings["at"], Value(Points{{3, 4.5}}));
  apply_setting(recipe, "pad.at=[[1, 2], [0.1,4e3]]");
  EXPECT_EQ(parse(resolved_text(recipe, ".")).steps[0].settings["at"], Value(Points{{1, 2}, {0.1, 4000}}));
}

TEST(Recipes, StartSmallAndEndAtTheSizeAskedFor) {
  Recipe recipe =
      parse("terrain = {size = [50, 31], start_size = 16}\npass = [{kind = 'noise'}, {kind = 'resample'}]");
  EXPECT_EQ(run_from_disk(recipe).terrain.size(), (Size{50, 31}));
  stop_after(recipe, "noise");
  EXPECT_EQ(run_from_disk(recipe).terrain.size(), (Size{16, 10}));
}

class RecipeFiles : public InFolder {};

TEST_F(RecipeFiles, FindInputsBesideThemselves) {
  std::vector<std::string> notes;
  write_terrain(path("maps/a.tif"), land_from({8, 4}, 5, [](int x, int) { return x; }), {}, notes);
  write_terrain(path("b.tif"), land_from({8, 4}, 5, [](int, int) { return 100; }), {}, notes);
  Recipe recipe = load_recipe(write("maps/r.toml", R"([inputs]
zebra = "a.tif"
apple = "a.tif"
[[pass]]
kind = "import"
file = "zebra"
into = "height"
[[pass]]
kind = "import"
id = "direct"
file = "a.tif"
into = "extra"
)")
                                  .string());
  EXPECT_EQ(run_from_disk(recipe).terrain.height()(7, 3), 7);
  bind_inputs(recipe, {path("b.tif").string()});
  const Terrain land = run_from_disk(recipe).terrain;
  EXPECT_EQ(land.height()(7, 3), 100);
  EXPECT_EQ(land.layer("extra")(7, 3), 7);
  EXPECT_EQ(land.grid().cell_x, 5);
  EXPECT_TRUE(same_bytes(
      run_from_disk(load_recipe(write("deep/er/r.toml", resolved_text(recipe, path("deep/er"))).string()))
          .terrain,
      land));
}

TEST_F(RecipeFiles, APhotoDoesNotShapeTheLand) {
  write_picture(disk_file(path("moss.png")), Picture({8, 2}, Pixel{0, 90, 0}));
  const Path file = write("r.toml", R"(terrain = {size = 20}
inputs = {moss = "moss.png"}
pass = [{kind = "shape"}, {kind = "materials"}, {kind = "colour", grass_tile = "moss"}])");
  EXPECT_EQ(run_from_disk(load_recipe(file.string())).terrain.size(), (Size{20, 20}));
}

TEST(Docs, ThePassReferenceIsUpToDate) {
  EXPECT_EQ(read_text(Path(HOGBACK_SOURCE_DIR) / "docs/passes.md", 1'000'000), passes_markdown(catalogue()))
      << "run: ./run _manual passes > docs/passes.md";
}

TEST(Docs, TheExampleRecipesRun) {
  for (const char* name : {"docs/recipes.md", "docs/valley.md"}) {
    const std::string page = read_text(Path(HOGBACK_SOURCE_DIR) / name, 1'000'000);
    const std::size_t begin = page.find("```toml\n") + 8;
    Recipe recipe = parse(page.substr(begin, page.find("```", begin) - begin));
    set_size(recipe, 64);
    EXPECT_GT(total(run_from_disk(recipe).terrain.layer(kWear)), 0) << name;
  }
}

}  // namespace
}  // namespace hogback::test
