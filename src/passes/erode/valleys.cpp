#include "passes/pass.h"
namespace hogback {
namespace {
struct Valleys {
  static constexpr About kAbout{.kind = "valleys", .summary = "x."};
  static constexpr std::tuple kParameters{};
  static void run(Ground&, PassContext&) {}
};
}
Pass valleys_pass() { return define_pass<Valleys>(); }
}
