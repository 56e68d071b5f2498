#include "export/points.h"

#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "disk/file.h"

namespace hogback {
namespace {

/// Whole numbers are formatted several times as fast as fractions.
void append_fixed(std::string& text, double value, int decimals) {
  constexpr std::array kScales{1.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6};
  const std::int64_t scaled = std::llround(value * kScales.at(decimals));
  if (scaled < 0) text += '-';
  const fmt::format_int digits(std::abs(scaled));
  const auto places = static_cast<std::size_t>(decimals);
  const std::size_t whole = digits.size() - std::min(digits.size(), places);
  whole > 0 ? text.append(digits.data(), whole) : text += '0';
  if (places == 0) return;
  (text += '.')
      .append(places - (digits.size() - whole), '0')
      .append(digits.data() + whole, digits.size() - whole);
}

}  // namespace

std::vector<ScatterPoint> written_points(const Terrain& terrain, const Scatter& scatter, PointChoice area) {
  area.share = written_share(terrain.grid(), scatter);
  return scatter_points(terrain, scatter, area);
}

std::size_t join_tables(const OutputFile& file, const std::vector<Path>& tables) {
  std::size_t rows = 0;
  file.write([&](std::ostream& out) {
    for (const Path& table : tables) {
      check_cancelled();
      const std::string text = read_text(table, std::filesystem::file_size(table));
      out << std::string_view(text).substr(&table == tables.data() ? 0 : text.find('\n') + 1);
      rows += std::ranges::count(text, '\n') - 1;
    }
  });
  return rows;
}

void write_table(const OutputFile& file, std::span<const Column> columns, std::size_t rows,
                 const std::function<void(std::size_t, std::span<double>)>& row) {
  constexpr std::size_t kRowsInPiece = 8192;
  std::vector<std::string> pieces(1 + divide_up(rows, kRowsInPiece));
  for (const Column& column : columns) (pieces[0] += column.name) += &column == &columns.back() ? '\n' : ',';
  for_blocks(rows, kRowsInPiece, [&](std::size_t begin, std::size_t end) {
    std::string& text = pieces[1 + begin / kRowsInPiece];
    std::vector<double> values(columns.size());
    for (std::size_t n = begin; n < end; ++n) {
      row(n, values);
      for (std::size_t k = 0; k < values.size(); ++k) {
        append_fixed(text, values[k], columns[k].decimals);
        text += k + 1 == values.size() ? '\n' : ',';
      }
    }
  });
  file.write([&](std::ostream& out) {
    for (const std::string& piece : pieces) out << piece;
  });
}

void write_points(const OutputFile& file, const std::vector<ScatterPoint>& points) {
  constexpr std::array<Column, 8> kColumns{{{"east", 4},
                                            {"south", 4},
                                            {"height", 3},
                                            {"size", 3},
                                            {"turn", 1},
                                            {"normal_east", 3},
                                            {"normal_south", 3},
                                            {"normal_up", 3}}};
  write_table(file, kColumns, points.size(), [&](std::size_t n, std::span<double> row) {
    const ScatterPoint& point = points[n];
    const std::array<double, kColumns.size()> values{point.at.x,     point.at.y,    point.height,
                                                     point.size,     point.turn,    point.normal.x,
                                                     point.normal.z, point.normal.y};
    std::copy(values.begin(), values.end(), row.begin());
  });
}

}  // namespace hogback
