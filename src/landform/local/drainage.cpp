#include "landform/local/drainage.h"

#include <map>
#include <mutex>

#include "flow/router.h"

namespace hogback::local {

Drainage find_drainage(const Surface& surface, const Progress& progress) {
  const Size size = surface.grid.size;
  Drainage drainage{
      map_cells<std::uint32_t>(size, [](std::size_t i) { return static_cast<std::uint32_t>(i); }),
      Field(size, 0.0F),
      Field(size, 0.0F),
      {}};
  Router router(surface, progress);
  router.route(Ties::by_place);
  const auto cell_area = static_cast<float>(surface.grid.cell_area());
  // These are kept by outlet, so that threads do not decide the order.
  std::map<std::uint32_t, std::vector<std::uint32_t>> orders;
  std::mutex mutex;
  router.for_catchments([&](Catchment& river) {
    const float* cells = router.drained_cells(river);
    std::vector<std::uint32_t> order(river.size() - river.outlets());
    river.for_entries([&](std::size_t k) {
      const std::uint32_t cell = river.cell(k);
      drainage.area[cell] = cells[k] * cell_area;
      if (k < river.outlets()) return;
      drainage.receiver[cell] = river.cell(river.receiver(k));
      drainage.ponding[cell] = router.water_level(cell) - surface.height[cell];
      order[k - river.outlets()] = cell;
    });
    const std::scoped_lock lock(mutex);
    orders[river.cell(0)] = std::move(order);
  });
  for (const auto& order : orders)
    drainage.order.insert(drainage.order.end(), order.second.begin(), order.second.end());
  return drainage;
}

}  // namespace hogback::local
