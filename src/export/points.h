#pragma once

// Scattered points as files.

#include <functional>
#include <span>

#include "io/sink.h"
#include "mesh/scatter.h"

namespace hogback {

/// The points that files hold: all of the scatter's, or an even sample that keeps to its limit.
std::vector<ScatterPoint> written_points(const Terrain& terrain, const Scatter& scatter,
                                         PointChoice area = {});

/// A column of numbers.
struct Column {
  std::string_view name;
  int decimals;
};

/// Writes a CSV file of numbers under one line of headings. `row(n, values)` fills in row n, from any thread.
void write_table(const OutputFile& file, std::span<const Column> columns, std::size_t rows,
                 const std::function<void(std::size_t, std::span<double>)>& row);

/// Writes the rows of such files under the first one's headings, and returns their number.
std::size_t join_tables(const OutputFile& file, const std::vector<Path>& tables);

/// The name of a scatter's file in a run's folder and in an export's.
inline std::string points_file(const Scatter& scatter) { return "points/" + scatter.name + ".csv"; }

/// Writes them in the recipe's own axes, as a run's folder has them.
void write_points(const OutputFile& file, const std::vector<ScatterPoint>& points);

}  // namespace hogback
