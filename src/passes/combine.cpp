#include "core/math.h"
#include "framework/pass.h"

namespace hogback {
namespace {

struct Combine {
  static constexpr About kAbout{.kind = "combine",
                                .summary = "Writes a layer from two others, or from a layer and a number.",
                                .method = "Voids count as 0, and stay void in `height`.",
                                .bytes_per_cell = 20};

  enum class Operation { add, subtract, multiply, blend, min, max };

  Operation operation;
  Varying a;
  Varying b;
  Varying amount;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Combine::operation, {.name = "operation", .initial = "add", .choices = "add|subtract|multiply|blend|min|max",
          .help = "For masks, `multiply` or `min` keeps what both select, and `max` what either does."}),
      declare(&Combine::a, {.name = "a", .initial = "height", .range = {-1e18, 1e18}, .slider = {0, 1000},
          .help = "The first value."}),
      declare(&Combine::b, {.name = "b", .range = {-1e18, 1e18}, .slider = {0, 1000}, .help = "The second value."}),
      declare(&Combine::amount, {.name = "amount", .initial = 0.5, .range = {0, 1}, .slider = {0, 1},
          .help = "For `blend`: 0 gives `a` and 1 gives `b`."}),
      declare(&Combine::into, {.name = "into", .initial = "height", .help = "The layer to write."})};
  // clang-format on

  static int local_reach(const Grid& /*grid*/) { return 0; }

  [[nodiscard]] float value(std::size_t i) const {
    switch (operation) {
      case Operation::add:
        return a[i] + b[i];
      case Operation::subtract:
        return a[i] - b[i];
      case Operation::multiply:
        return a[i] * b[i];
      case Operation::blend:
        return math::mix(a[i], b[i], amount[i]);
      case Operation::min:
        return std::min(a[i], b[i]);
      default:
        return std::max(a[i], b[i]);
    }
  }

  void run(Terrain& terrain, PassContext& /*context*/) const {
    terrain.set(into.name, map_cells(terrain.size(), [&](std::size_t i) { return value(i); }));
  }
};

}  // namespace

Pass combine_pass() { return define_pass<Combine>(); }

}  // namespace hogback
