#include "codecs/ascii_grid.h"

#include <fmt/format.h>

#include <map>

#include "core/error.h"
#include "core/memory.h"
#include "core/statistics.h"
#include "core/text.h"
#include "io/text_file.h"

namespace hogback {
namespace {

const std::vector<std::string> kGridKeys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                         "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

/// Esri's default, for a header that names none.
constexpr double kUsualNodata = -9999;

/// The pieces of a text between spaces and semicolons, and commas too if they are said to separate.
class Words {
 public:
  Words(std::string_view text, std::size_t from, bool at_commas)
      : text_(text), next_(from), at_commas_(at_commas) {}

  /// Empty at the end.
  std::string_view next() {
    while (next_ < text_.size() && separates(text_[next_])) ++next_;
    begin_ = next_;
    while (next_ < text_.size() && !separates(text_[next_])) ++next_;
    return text_.substr(begin_, next_ - begin_);
  }

  [[nodiscard]] std::size_t begin() const { return begin_; }

  [[nodiscard]] std::size_t count() const {
    std::size_t words = 0;
    for (Words rest = *this; !rest.next().empty();) ++words;
    return words;
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(
        fmt::format("line {}: {}", 1 + std::count(text_.begin(), text_.begin() + begin_, '\n'), problem));
  }

 private:
  [[nodiscard]] bool separates(char letter) const {
    return static_cast<unsigned char>(letter) <= ' ' || letter == ';' || (at_commas_ && letter == ',');
  }

  std::string_view text_;
  std::size_t next_;
  std::size_t begin_ = 0;
  bool at_commas_;
};

/// With a decimal point or a decimal comma. NaN for the words that programs write for no number.
std::optional<double> grid_number(std::string_view word) {
  if (const auto number = parse_number(word)) return number;
  std::string spelt = lower_case(word);
  std::replace(spelt.begin(), spelt.end(), ',', '.');
  if (const auto number = parse_number(spelt)) return number;
  if (spelt.starts_with('-') || spelt.starts_with('+')) spelt.erase(0, 1);
  for (const char* none : {"nan", "nan(ind)", "na", "null", "inf", "infinity", "1.#inf", "1.#qnan", "*"}) {
    if (spelt == none) return kVoid;
  }
  return std::nullopt;
}

class GridHeader {
 public:
  explicit GridHeader(std::string_view text) {
    Words words(text, 0, false);
    for (std::string_view word = words.next(); is_key(word); word = words.next()) {
      std::string key = lower_case(word);
      if (key.ends_with("centre")) key.replace(key.size() - 2, 2, "er");
      if (key == "nodata") key += "_value";
      if (!is_among(key, kGridKeys))
        words.fail(fmt::format("'{:.40}' is no key of an ASCII grid; {}", word, suggest(key, kGridKeys)));
      const std::string_view value = words.next();
      const std::optional<double> number = grid_number(value);
      if (!number || (std::isnan(*number) && key != "nodata_value"))
        words.fail(fmt::format("{} must be a number, and is '{:.40}'", key, value));
      if (!values_.emplace(key, *number).second) words.fail(key + " is given twice");
    }
    length_ = words.begin();
  }

  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] double nodata() const { return has("nodata_value") ? at("nodata_value") : kUsualNodata; }

  [[nodiscard]] Size size() const {
    const auto side = [&](const char* key) {
      if (at(key) != std::floor(at(key))) throw InputError(fmt::format("{} must be a whole number", key));
      return static_cast<std::int64_t>(std::clamp(at(key), -1e18, 1e18));
    };
    const std::int64_t width = side("ncols");
    return checked_size(width, side("nrows"));
  }

  [[nodiscard]] Georeference place() const {
    const double across = at(has("dx") ? "dx" : "cellsize");
    const double down = at(has("dy") ? "dy" : "cellsize");
    if (across <= 0 || down <= 0) throw InputError("cellsize must be above 0");
    const double west = has("xllcenter") ? at("xllcenter") - across / 2 : at("xllcorner");
    const double south = has("yllcenter") ? at("yllcenter") - down / 2 : at("yllcorner");
    return {{west, across, 0, south + down * size().height, 0, -down}, ""};
  }

 private:
  static bool is_key(std::string_view word) {
    return !word.empty() && std::isalpha(static_cast<unsigned char>(word[0])) != 0 && !grid_number(word);
  }
  [[nodiscard]] bool has(const char* key) const { return values_.contains(key); }
  [[nodiscard]] double at(const char* key) const {
    if (!has(key)) throw InputError(fmt::format("its header has no line for {}", key));
    return values_.at(key);
  }

  std::map<std::string, double> values_;
  std::size_t length_ = 0;
};

/// Refuses heights whose commas could all be between thousands, unless the header's show them to be decimal.
void check_commas(std::string_view text, std::size_t header_length) {
  std::optional<Words> doubtful;
  if (text.find(',') == std::string_view::npos) return;
  Words words(text, 0, false);
  for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
    if (word.find(',') == std::string_view::npos) continue;
    if (!may_group_thousands(word)) return;
    if (!doubtful && words.begin() >= header_length) doubtful = words;
  }
  if (!doubtful) return;
  doubtful->fail(ambiguous_comma_message(fmt::format("'{}'", Words(text, doubtful->begin(), false).next())));
}

}  // namespace

bool starts_ascii_grid(std::string start) {
  std::erase(start, '\0');  // so that UTF-16 reads as ASCII
  start = lower_case(start);
  return start.find("ncols") != std::string::npos && start.find("nrows") != std::string::npos;
}

Samples parse_ascii_grid(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError("it is neither UTF-8 nor UTF-16 with a byte-order mark; save it again as UTF-8");
  const GridHeader header(text);
  const Size size = header.size();
  Words words(text, header.length(), false);
  const std::size_t found = words.count();
  const bool commas_may_separate = text.find(',', header.length()) != std::string_view::npos;
  if (const Words split(text, header.length(), true); commas_may_separate && split.count() == size.cells()) {
    words = split;
  } else if (found != size.cells()) {
    throw InputError(fmt::format("its header promises {} x {} = {} heights, and {} follow{}", size.width,
                                 size.height, size.cells(), found,
                                 found < size.cells() ? "; the file may be cut short" : ""));
  } else {
    check_commas(text, header.length());
  }
  require_reading_memory(size);

  Samples samples{.values = Field(size), .georeference = header.place()};
  // The header and the heights may spell one float with different digits.
  const double nodata = header.nodata();
  const double slack = std::abs(nodata) > 1e9 ? 1e-6 * std::abs(nodata) : 0;
  for (std::size_t i = 0; i < size.cells(); ++i) {
    const std::string_view word = words.next();
    const std::optional<double> height = grid_number(word);
    if (!height) words.fail(fmt::format("'{:.40}' is not a number", word));
    samples.values[i] =
        std::abs(*height - nodata) <= slack ? kVoid : static_cast<float>(std::clamp(*height, -3e38, 3e38));
  }
  return samples;
}

void write_ascii_grid(const OutputFile& file, const Grid& grid, const Field& height) {
  const std::array<double, 6> t = transform_of(grid);
  if (t[2] != 0 || t[4] != 0) throw InputError("an .asc cannot hold a rotated grid; write a .tif");
  const double nodata = statistics(height).min > kUsualNodata ? kUsualNodata : -10.0 * kMaxHeight;
  const bool square = std::abs(t[1] + t[5]) <= 1e-12 * t[1];
  file.write([&](std::ostream& out) {
    out << fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n", height.width(), height.height(),
                       t[0], t[3] + t[5] * height.height());
    out << (square ? fmt::format("cellsize {}\n", t[1]) : fmt::format("dx {}\ndy {}\n", t[1], -t[5]));
    out << fmt::format("NODATA_value {:.0f}\n", nodata);
    for (int y = 0; y < height.height(); ++y) {
      std::string row;
      for (int x = 0; x < height.width(); ++x) {
        // GDAL reads whole numbers unless it meets a point early on.
        if (is_void(height(x, y))) {
          fmt::format_to(std::back_inserter(row), "{:.1f} ", nodata);
        } else {
          fmt::format_to(std::back_inserter(row), "{:#} ", height(x, y));
        }
      }
      row.back() = '\n';
      out << row;
    }
  });
}

}  // namespace hogback
