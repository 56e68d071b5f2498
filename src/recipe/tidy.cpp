#include "recipe/tidy.h"

#include <fmt/format.h>

#include <array>

#include "core/error.h"
#include "core/text.h"
#include "formats/names.h"
#include "formats/text_file.h"

namespace hogback {
namespace {

/// In one line. toml++ recurses once for each in a key.
constexpr int kMostDots = 4096;

/// Outside quotes: drops the comment, and undoes what word processors and web pages do to spaces and signs.
std::string plain_line(std::string_view line) {
  using Swap = std::pair<std::string_view, char>;
  static constexpr std::array kSwaps{Swap{"\u00A0", ' '}, Swap{"\u2212", '-'}, Swap{"\u201C", '"'},
                                     Swap{"\u201D", '"'}};
  std::string plain;
  char quote = 0;
  bool typed_quote = false;  // within true quotes, every character stands for itself
  while (!line.empty() && (quote != 0 || line[0] != '#')) {
    const auto* swap = std::find_if(kSwaps.begin(), kSwaps.end(),
                                    [&](const Swap& each) { return line.starts_with(each.first); });
    const bool swapped = swap != kSwaps.end() && (quote == 0 || !typed_quote);
    const char letter = swapped ? swap->second : line[0];
    const std::size_t length = swapped ? swap->first.size() : quote == '"' && letter == '\\' ? 2 : 1;
    plain += swapped ? std::string_view(&letter, 1) : line.substr(0, length);
    line.remove_prefix(std::min(length, line.size()));
    if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
      typed_quote = !swapped;
    } else if (letter == quote) {
      quote = 0;
    }
  }
  return std::string(trimmed(plain));
}

std::string tidy_value(const std::string& value) {
  if (std::string word = lower_case(value); is_among(word, {"true", "false"})) return word;
  if (may_group_thousands(value)) throw InputError(doubt_of_comma(value));
  std::string number = value;
  std::replace(number.begin(), number.end(), ',', '.');
  // TOML wants a digit on each side of a point.
  const std::optional<double> parsed =
      number.find('.') != std::string::npos ? parse_number(number) : std::nullopt;
  return parsed ? number_text(*parsed) : value;
}

}  // namespace

std::string tidy_toml(std::string_view text, const std::string& source) {
  std::string tidy;
  std::string heading;
  std::string_view long_quote;  // that is open
  int number = 0;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    const std::string_view typed = text.substr(begin, end - begin);
    ++number;
    std::string line = plain_line(typed);
    bool verbatim = !long_quote.empty();
    for (const std::string_view mark : {R"(""")", "'''"}) {
      if (long_quote.empty() ? verbatim || line.find(mark) == std::string::npos : long_quote != mark)
        continue;
      verbatim = true;
      for (std::size_t at = typed.find(mark); at != std::string_view::npos; at = typed.find(mark, at + 3))
        long_quote = long_quote.empty() ? mark : "";
    }
    if (const std::string_view kept = verbatim ? typed : line;
        std::count(kept.begin(), kept.end(), '.') > kMostDots)
      throw InputError(
          fmt::format("{}:{}: the line has over {} points; break it up", source, number, kMostDots));
    const std::size_t equals = line.find('=');
    if (verbatim) {
      line = typed;
    } else if (line.starts_with('[') && line.find_first_of("\"',=") == std::string::npos) {
      heading = line = lower_case(line);
    } else if (equals < line.find_first_of("\"'{[") && heading.find("inputs") == std::string::npos) {
      // The names of inputs are the user's own.
      line = lower_case(line.substr(0, equals + 1)) + blaming(fmt::format("{}:{}", source, number), [&] {
               return tidy_value(std::string(trimmed(std::string_view(line).substr(equals + 1))));
             });
    }
    tidy += line + '\n';
  }
  return tidy;
}

}  // namespace hogback
