// Times Hogback's passes beside their baselines, on the same land and in one run. bench/run starts it.
// usage: hogback_speed SCRATCH_FILE DROPLET_COMMAND PEER_COMMAND NOISE_COMMAND
// An empty command is skipped.

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>

#include "kernels/simd.h"
#include "recipe/catalogue.h"

namespace hogback {
namespace {

constexpr int kRuns = 5;  // the best counts
constexpr double kCell = 30;

struct Timing {
  double seconds = 1e9;
  double steps = 0;
};

/// The whole pass as a recipe runs it, with its set-up and its `wear` and `deposit` layers.
Timing time_pass(std::string_view kind, const Terrain& land, const Settings& settings, int threads) {
  Timing best;
  with_threads(threads, [&] {
    for (int run = 0; run < kRuns; ++run) {
      PassContext context{.seed = 1};
      const auto began = std::chrono::steady_clock::now();
      apply_pass(find_pass(kind), land, settings, context);
      best.seconds = std::min(
          best.seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
      for (const auto& [name, value] : context.counts) best.steps = name == "steps" ? value : best.steps;
    }
  });
  return best;
}

/// The last line that a command prints, as JSON.
nlohmann::json ask(const std::string& command) {
  std::FILE* pipe = popen(command.c_str(), "r");  // NOLINT(cert-env33-c)
  std::array<char, 4096> line{};
  while (pipe != nullptr && std::fgets(line.data(), line.size(), pipe) != nullptr) {
  }
  if (pipe == nullptr || pclose(pipe) != 0) throw std::runtime_error("the baseline failed: " + command);
  return nlohmann::json::parse(line.data());
}

Terrain raw_noise(int side) {
  PassContext context{.seed = 1};
  const Grid grid = make_grid({side, side}, kCell * (side - 1));
  return apply_pass(find_pass("noise"), {grid, Field(grid.size, 0.0F)}, {{"relief", 1000.0}}, context);
}

void save(const std::string& path, const Field& height, float scale) {
  const Field scaled = map_cells(height.size(), [&](std::size_t i) { return height[i] * scale; });
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(scaled.data()),
             static_cast<std::streamsize>(scaled.cells() * sizeof(float)));
}

void print_row(std::string_view work, double baseline, double one, double two) {
  fmt::print("| {} | {} | {:.1f} | {} | {:.1f} | {:.2f}x |\n", work,
             baseline > 0 ? fmt::format("{:.1f}", baseline) : "skipped", one,
             baseline > 0 ? fmt::format("{:.1f}x", baseline / one) : "", two, one / two);
}

void droplets(int side, const std::string& scratch, const std::string& command) {
  const Terrain land = raw_noise(side);
  const double drops = 1e6 * side / 1024;
  double baseline = 0;
  save(scratch, land.height(), 0.001F);
  for (int run = 0; run < 3 && !command.empty(); ++run) {
    const double each = ask(fmt::format("{} '{}' {} {}", command, scratch, side, drops)).at("ns_per_step");
    baseline = run == 0 ? each : std::min(baseline, each);
  }
  // The baseline's own settings. Its least slope of 0.01 a cell, on heights of 0 to 1, is 10 m in 30 here.
  const Settings settings{{"count", drops},           {"radius", 3.0},     {"lifetime", 30.0},
                          {"erosion", 0.3},           {"deposition", 0.3}, {"evaporation", 0.01},
                          {"min_slope", 10.0 / kCell}};
  const auto nanoseconds = [&](int threads) {
    const Timing timing = time_pass("droplets", land, settings, threads);
    return timing.seconds * 1e9 / timing.steps;
  };
  print_row(fmt::format("Droplets at {}², ns a step", side), baseline, nanoseconds(1), nanoseconds(2));
}

void rivers(const std::string& scratch, const std::string& command) {
  const Terrain land = raw_noise(1024);
  save(scratch, land.height(), 1);
  const auto compare = [&](std::string_view work, std::string_view peer, std::string_view kind,
                           const Settings& settings) {
    const double baseline =
        command.empty()
            ? 0
            : ask(fmt::format("{} {} '{}' 1024 10 2>/dev/null", command, peer, scratch)).get<double>();
    print_row(work, 1e3 * baseline, 1e3 * time_pass(kind, land, settings, 1).seconds,
              1e3 * time_pass(kind, land, settings, 2).seconds);
  };
  compare("Ten stream-power steps at 1024², ms", "fastscape", "stream_power",
          {{"k", 2e-5}, {"dt", 5000.0}, {"uplift", 1e-3}, {"steps", 10.0}});
  compare("Fill at 1024², ms", "richdem", "fill", {});
}

/// Inputs on which a pass could cost far more than the work that it does. They have no baseline.
void hard_cases() {
  const auto report = [](const std::string& work, std::string_view kind, const Terrain& land,
                         const Settings& settings) {
    print_row(work, 0, 1e3 * time_pass(kind, land, settings, 1).seconds,
              1e3 * time_pass(kind, land, settings, 2).seconds);
  };
  const Terrain land = raw_noise(2048);
  for (const auto& [count, size] :
       {std::pair(1, 200.0), std::pair(250, 200.0), std::pair(1000, 200.0), std::pair(1000, 400.0)}) {
    Points places;
    Polylines strokes;
    for (int n = 0; n < count; ++n) {
      const int row = n / 32;
      places.push_back({kCell * (30 + 62 * (n % 32)), kCell * (30 + 62 * row)});
      strokes.push_back({{places.back()}, {{places.back().x + 2 * size, places.back().y + size}}});
    }
    const std::string work = fmt::format("{} of {:g} m at 2048², ms", count, size);
    report("Pads, " + work, "pad", land, {{"at", places}, {"width", size}, {"reach", size}});
    for (const char* tool : {"raise", "erode"})
      report(fmt::format("Strokes that {}, {}", tool, work), "brush", land,
             {{"strokes", strokes}, {"radius", size}, {"tool", tool}});
  }
  for (const int side : {1024, 2048}) {
    const Grid grid = make_grid({side, side}, kCell * 1023);
    const Field bowl = map_points(grid.size, [&](int x, int y) {
      return static_cast<float>(0.2 * grid.cell_x * std::hypot(x - side / 2.0, y - side / 2.0));
    });
    report(fmt::format("Sediment in a conical bowl at {}², ms", side), "sediment", {grid, bowl}, {});
  }
}

void noise(const std::string& command) {
  const Terrain plain(make_grid({1024, 1024}, kCell * 1023), Field({1024, 1024}, 0.0F));
  const double baseline = command.empty() ? 0 : ask(command + " 1024 8").get<double>();
  const Settings settings{{"basis", "simplex"}, {"octaves", 8.0}};
  print_row("Simplex fBm, 8 octaves, at 1024², ms", 1e3 * baseline,
            1e3 * time_pass("noise", plain, settings, 1).seconds,
            1e3 * time_pass("noise", plain, settings, 2).seconds);
}

}  // namespace
}  // namespace hogback

int main(int argc, char** argv) try {
  const std::span arguments(argv, argc);
  if (argc != 5) throw std::runtime_error("usage: hogback_speed SCRATCH_FILE DROPLETS PEERS NOISE");
  fmt::print(
      "Instruction set: {}\n\n| Work | Baseline | One thread | Against baseline | Two threads | "
      "Against one |\n|---|---|---|---|---|---|\n",
      hogback::kernels::simd_in_use());
  hogback::droplets(1024, arguments[1], arguments[2]);
  hogback::droplets(4096, arguments[1], arguments[2]);
  hogback::rivers(arguments[1], arguments[3]);
  hogback::noise(arguments[4]);
  hogback::hard_cases();
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
