#include "support.h"

#include <sys/wait.h>

#include <cstring>
#include <fstream>
#include <queue>

#include "core/statistics.h"
#include "filter/slope.h"
#include "kernels/simd.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "run/runner.h"

namespace hogback::test {
namespace fs = std::filesystem;

Terrain land_from(Size size, double cell, const std::function<double(int, int)>& height) {
  return {{size, cell, cell},
          map_points(size, [&](int x, int y) { return static_cast<float>(height(x, y)); })};
}

Terrain hills(Size size, std::uint64_t seed) {
  return run("noise", land_from(size, 30, [](int, int) { return 0; }),
             {{"relief", 4.0 * size.longer_side()}, {"base", 100.0}}, seed);
}

Terrain with_layer(Terrain land, std::string_view name, const std::function<double(int, int)>& value) {
  land.set(name, land_from(land.size(), 1, value).height());
  return land;
}

Terrain with_voids(const Terrain& land, const std::function<bool(int, int)>& hole) {
  return with_layer(land, kHeight, [&](int x, int y) { return hole(x, y) ? kVoid : land.height()(x, y); });
}

Inputs test_inputs(const Grid& grid) {
  Terrain painting = land_from({80, 60}, 1, [](int, int) { return 1; });
  for (const std::string_view channel : kColour)
    painting = with_layer(painting, channel, [](int x, int y) { return x < 65 && (y != 30 || x < 20); });
  return {{"ramp", land_from({9, 5}, 1, [](int x, int) { return x / 8.0; })},
          {"painting", painting},
          {"earlier", Terrain(grid, Field(grid.size, 50.0F))}};
}

Outcome run_counted(std::string_view kind, const Terrain& land, const Settings& settings,
                    std::uint64_t seed) {
  const Inputs inputs = test_inputs(land.grid());
  PassContext context{.seed = seed, .inputs = &inputs};
  Terrain result = apply_pass(find_pass(kind), land, settings, context);
  return {std::move(result), {context.counts.begin(), context.counts.end()}};
}

Terrain run(std::string_view kind, const Terrain& land, const Settings& settings, std::uint64_t seed) {
  return run_counted(kind, land, settings, seed).land;
}

std::vector<std::string> notes_of(std::string_view kind, const Terrain& land, const Settings& settings) {
  const Inputs inputs = test_inputs();
  PassContext context{.seed = 1, .inputs = &inputs};
  apply_pass(find_pass(kind), land, settings, context);
  return context.notes;
}

Outcome run_built_in(const std::string& name, const std::vector<std::string>& settings,
                     const std::string& until, std::uint64_t seed) {
  Recipe recipe = load_recipe(name);
  recipe.seed = seed;
  for (const std::string& setting : settings) apply_setting(recipe, setting);
  if (!until.empty()) stop_after(recipe, until);
  const RunResult result = run_from_disk(recipe);
  return {result.terrain, {result.steps.back().counts.begin(), result.steps.back().counts.end()}};
}

bool same_bytes(const Field& a, const Field& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.cells() * sizeof(float)) == 0;
}

bool same_bytes(const Terrain& a, const Terrain& b) {
  const std::vector<std::string> names = a.layer_names();
  return a.grid() == b.grid() && names == b.layer_names() &&
         std::all_of(names.begin(), names.end(),
                     [&](const auto& name) { return same_bytes(a.layer(name), b.layer(name)); });
}

double total(const Field& field) {
  return std::accumulate(field.begin(), field.end(), 0.0,
                         [](double sum, float value) { return is_void(value) ? sum : sum + value; });
}

double largest_difference(const Field& a, const Field& b) {
  if (a.size() != b.size()) return INFINITY;
  double largest = 0;
  for (std::size_t i = 0; i < a.cells(); ++i) {
    if (is_void(a[i]) != is_void(b[i])) return INFINITY;
    if (!is_void(a[i])) largest = std::max(largest, std::abs(double{a[i]} - b[i]));
  }
  return largest;
}

double rms_difference(const Field& a, const Field& b) {
  if (a.size() != b.size()) return INFINITY;
  return std::sqrt(sum_cells(a.cells(), [&](std::size_t i) { return (a[i] - b[i]) * (a[i] - b[i]); }) /
                   static_cast<double>(a.cells()));
}

double relief(const Terrain& land) { return statistics(land.height()).max - statistics(land.height()).min; }

void for_neighbours(const Field& field, int x, int y, const std::function<void(int, int, double)>& visit) {
  for (int v = y - 1; v <= y + 1; ++v) {
    for (int u = x - 1; u <= x + 1; ++u) {
      if (field.contains(u, v) && (u != x || v != y)) visit(u, v, u != x && v != y ? std::sqrt(2.0) : 1.0);
    }
  }
}

int count_pits(const Field& height) {
  int pits = 0;
  for (int y = 1; y < height.height() - 1; ++y) {
    for (int x = 1; x < height.width() - 1; ++x) {
      bool drains = false;
      for_neighbours(height, x, y, [&](int u, int v, double) { drains |= !(height(u, v) >= height(x, y)); });
      pits += drains ? 0 : 1;
    }
  }
  return pits;
}

Field priority_flood(const Field& height) {
  using Entry = std::tuple<float, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  Field filled(height.size(), kVoid);
  for (int y = 0; y < height.height(); ++y) {
    for (int x = 0; x < height.width(); ++x) {
      if (!height.contains(x - 1, y - 1) || !height.contains(x + 1, y + 1))
        queue.emplace(filled(x, y) = height(x, y), x, y);
    }
  }
  while (!queue.empty()) {
    const Entry lowest = queue.top();
    queue.pop();
    for_neighbours(height, std::get<1>(lowest), std::get<2>(lowest), [&](int u, int v, double) {
      if (is_void(filled(u, v)))
        queue.emplace(filled(u, v) = std::max(height(u, v), std::get<0>(lowest)), u, v);
    });
  }
  return filled;
}

bool crosses_the_map(const Field& wash) {
  Field open = wash;
  std::vector<std::pair<int, int>> reached;
  reached.reserve(wash.height());
  for (int y = 0; y < wash.height(); ++y) reached.emplace_back(0, y);
  while (!reached.empty()) {
    const auto [x, y] = reached.back();
    reached.pop_back();
    if (!open.contains(x, y) || std::exchange(open(x, y), 0) != 1) continue;
    if (x == wash.width() - 1) return true;
    reached.insert(reached.end(), {{x - 1, y}, {x, y - 1}, {x, y + 1}, {x + 1, y}});
  }
  return false;
}

double walkable_share(const Terrain& land, double degrees) {
  const Field slope = slope_degrees(land.height(), land.grid());
  const Field& wash = land.layer(kWash);
  return sum_cells(wash.cells(), [&](std::size_t i) { return slope[i] < degrees ? wash[i] : 0; }) /
         total(wash);
}

void on_every_target(const std::function<void()>& body) {
  for (const std::string& target : kernels::simd_targets()) {
    SCOPED_TRACE(target);
    kernels::use_simd(target);
    EXPECT_EQ(kernels::simd_in_use(), target);
    body();
  }
  kernels::use_simd("best");
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  ADD_FAILURE() << "nothing was refused";
  return "";
}

void InFolder::SetUp() {
  std::string pattern = (fs::temp_directory_path() / "hogback-test-XXXXXX").string();
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
}

void InFolder::TearDown() { fs::remove_all(folder_); }

Path InFolder::write(const std::string& name, std::string_view text) const {
  fs::create_directories(path(name).parent_path());
  write_text(path(name), text);
  return path(name);
}

std::string InFolder::read(const std::string& name) const {
  std::ifstream file(path(name), std::ios::binary);
  EXPECT_TRUE(file) << name;
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> InFolder::listing(const std::string& name) const {
  std::vector<std::string> names;
  if (!fs::exists(path(name))) return names;
  for (const auto& entry : fs::recursive_directory_iterator(path(name))) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path(name)).string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

InFolder::Reply InFolder::shell(const std::string& line) const {
  const char* other =
      std::getenv("HOGBACK");  // NOLINT(*-mt-unsafe): another build to test, such as a download
  const std::string script = "cd '" + folder_.string() + "' && PATH='" +
                             Path(other != nullptr ? other : HOGBACK_COMMAND).parent_path().string() +
                             "':$PATH && (" + line + "\n) >.out 2>.err";
  const int status = std::system(script.c_str());  // NOLINT(cert-env33-c)
  Reply reply{WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
  for (std::string* text : {&reply.out, &reply.err}) {  // Windows prints paths with its own separator
    if (other != nullptr && !text->starts_with('{')) std::ranges::replace(*text, '\\', '/');
  }
  return reply;
}

}  // namespace hogback::test
