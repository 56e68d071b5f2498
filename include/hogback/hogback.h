#pragma once

// Hogback's C++ interface. Nothing else in its source is promised to stay. It needs C++17.
// Later versions may add members at the end of its structs.

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace hogback {
inline namespace v1 {

/// Land, row after row from the north-west, in metres.
struct Heightmap {
  int width = 0;
  int height = 0;
  double cell_x = 0;             ///< the distance between samples, west to east
  double cell_y = 0;             ///< and north to south
  std::vector<float> heights{};  ///< NaN where there is none
  /// Further values for each sample: masks on the way in, and `wear`, `flow` and the like on the way out.
  std::map<std::string, std::vector<float>> layers{};
  std::optional<float> sea_level{};
};

/// Every member may be left as it is.
struct Options {
  std::optional<std::uint64_t> seed{};
  std::optional<int> size{};            ///< samples along the longer side of the result
  std::vector<std::string> settings{};  ///< each "ID.KEY=VALUE", as for the command's --set
  int threads = 0;                      ///< 0 for all cores; the land is the same
  /// Any thread may set this flag to end the run.
  const std::atomic<bool>* stop = nullptr;
  /// Hears the id of the running pass, and its share done from 0 to 1. Never called by two threads at once.
  std::function<void(const std::string& pass, double done)> progress{};
  /// Hears what the user should know.
  std::function<void(const std::string& note)> note{};
};

/// The recipe, the land or an option is at fault. The message names the cause and the cure.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The flag `Options::stop` was set.
class Stopped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Makes land. `recipe` is the name of a built-in one, the path of a TOML file, or TOML itself.
/// Several threads may run recipes at once. Throws Error, Stopped, std::bad_alloc or what a callback threw.
Heightmap run(const std::string& recipe, const Options& options = {});

/// The same with `land` in the place of the command's -i FILE.
Heightmap run(const std::string& recipe, const Heightmap& land, const Options& options = {});

/// Such as "0.2.0". Within one version, a recipe and a seed always give the same bytes.
std::string version();

}  // namespace v1
}  // namespace hogback
#pragma GCC visibility pop
