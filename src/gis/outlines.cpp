#include "gis/outlines.h"

#include <gdal_alg.h>

#include "gis/gdal_scope.h"

namespace hogback {
namespace {

constexpr double kNoValue = -9;

/// `value(x, y)` lies from -1 to 1, and is asked for `margin` samples beyond each edge.
template <class Value>
std::vector<Line> trace_zero(Size size, int margin, const Value& value) {
  const GdalScope gdal;
  std::vector<Line> lines;
  const auto keep = [](double /*level*/, int count, double* x, double* y, void* into) {
    Line& line = static_cast<std::vector<Line>*>(into)->emplace_back();
    for (int n = 0; n < count; ++n) line.push_back({x[n], y[n]});
    return CE_None;
  };
  std::vector<double> row(size.width + 2 * margin);
  // Contours 100 apart, so that there is only the one.
  std::unique_ptr<void, decltype(&GDAL_CG_Destroy)> tracer(
      GDAL_CG_Create(static_cast<int>(row.size()), size.height + 2 * margin, TRUE, kNoValue, 100, 0, keep,
                     &lines),
      GDAL_CG_Destroy);
  for (int y = -margin; y < size.height + margin; ++y) {
    for (int x = -margin; x < size.width + margin; ++x) row[x + margin] = value(x, y);
    GDAL_CG_FeedLine(tracer.get(), row.data());
  }
  tracer.reset();  // it keeps the lines that are not rings until now
  for (Line& line : lines) {
    for (Point& point : line) point = {point.x - 0.5 - margin, point.y - 0.5 - margin};
  }
  return lines;
}

}  // namespace

std::vector<Line> rings_around(const Field& inside, int beyond) {
  if (inside.empty()) return {};
  return trace_zero(inside.size(), beyond + 1, [&](int x, int y) {
    const int u = std::clamp(x, 0, inside.width() - 1);
    const int v = std::clamp(y, 0, inside.height() - 1);
    return std::max(std::abs(x - u), std::abs(y - v)) > beyond ? -std::abs(inside(u, v)) : inside(u, v);
  });
}

std::vector<Line> zero_lines(const Field& field) {
  if (field.empty()) return {};
  return trace_zero(field.size(), 0,
                    [&](int x, int y) { return is_void(field(x, y)) ? kNoValue : field(x, y); });
}

}  // namespace hogback
