#include "recipe/strict_toml.h"

#include <fmt/format.h>

#include <array>

#include "core/error.h"
#include "core/text.h"
#include "io/text_file.h"

namespace hogback {
namespace {

/// In one line. toml++ recurses once for each in a key.
constexpr int kMostDots = 4096;

struct PlainLine {
  std::string code;
  std::string_view comment;
  bool quote_left_open;
};

/// The length of the Unicode space that starts the text, or 0. toml++ allows these, but TOML does not.
std::size_t wide_space_length(std::string_view text) {
  static constexpr std::array<std::string_view, 19> kSpaces{
      "\u1680", "\u180E", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007",
      "\u2008", "\u2009", "\u200A", "\u200B", "\u202F", "\u205F", "\u2060", "\u3000", "\uFEFF"};
  for (const std::string_view space : kSpaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

/// Outside quotes: splits off the comment, and undoes what word processors and web pages do to spaces and
/// signs.
PlainLine plain_line(std::string_view line) {
  using Swap = std::pair<std::string_view, char>;
  static constexpr std::array kSwaps{Swap{"\u00A0", ' '}, Swap{"\u2212", '-'}, Swap{"\u201C", '"'},
                                     Swap{"\u201D", '"'}};
  std::string plain;
  char quote = 0;
  bool typed_quote = false;  // within true quotes, every character stands for itself
  while (!line.empty() && (quote != 0 || line[0] != '#')) {
    if (const std::size_t space = quote == 0 ? wide_space_length(line) : 0; space > 0) {
      plain += ' ';
      line.remove_prefix(space);
      continue;
    }
    // NOLINTNEXTLINE(readability-qualified-auto): it is no pointer in libc++
    const auto swap = std::find_if(kSwaps.begin(), kSwaps.end(),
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
  return {plain, line, quote != 0};
}

/// Whether it is digits on both sides of a point, with no leading zero. It may have a minus sign and an
/// exponent.
bool is_strict_decimal(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const auto digits = [](std::string_view part) {
    return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (const std::size_t mark = number.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view exponent = number.substr(mark + 1);
    if (exponent.starts_with('-') || exponent.starts_with('+')) exponent.remove_prefix(1);
    if (!digits(exponent)) return false;
    number = number.substr(0, mark);
  }
  const std::size_t point = number.find('.');
  return point != std::string_view::npos && digits(number.substr(0, point)) &&
         digits(number.substr(point + 1)) && (point == 1 || number[0] != '0');
}

/// `code` between the margins of the line that it came from, and before its comment.
std::string with_layout(const PlainLine& line, const std::string& code) {
  const std::size_t first = std::min(line.code.find_first_not_of(" \t"), line.code.size());
  std::string comment(line.comment);
  std::replace_if(
      comment.begin(), comment.end(),
      [](unsigned char letter) { return (letter < ' ' && letter != '\t') || letter == 0x7F; }, ' ');
  return line.code.substr(0, first) + code + line.code.substr(first + trimmed(line.code).size()) + comment;
}

std::string tidy_value(const std::string& value, Layout layout) {
  if (layout == Layout::kept && is_strict_decimal(value)) return value;
  if (std::string word = lower_case(value); is_among(word, {"true", "false"})) return word;
  if (may_group_thousands(value)) throw InputError(ambiguous_comma_message(value));
  std::string number = value;
  std::replace(number.begin(), number.end(), ',', '.');
  // TOML wants a digit on each side of a point.
  const std::optional<double> parsed =
      number.find('.') != std::string::npos ? parse_number(number) : std::nullopt;
  return parsed ? number_text(*parsed) : value;
}

}  // namespace

std::string to_strict_toml(std::string_view text, const std::string& source, Layout layout) {
  std::string tidy;
  std::string heading;
  std::string_view long_quote;  // that is open
  int number = 0;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    const std::string_view typed = text.substr(begin, end - begin);
    ++number;
    const PlainLine plain = plain_line(typed);
    std::string line(trimmed(plain.code));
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
      const std::size_t value = std::min(line.find_first_not_of(" \t", equals + 1), line.size());
      line = lower_case(line.substr(0, value)) + blaming(fmt::format("{}:{}", source, number), [&] {
               return tidy_value(line.substr(value), layout);
             });
    }
    tidy += layout == Layout::kept && !verbatim ? with_layout(plain, line) : line;
    if (layout == Layout::dropped || end < text.size()) tidy += '\n';
  }
  return tidy;
}

std::optional<std::string> quote_mistake(std::string_view line) {
  const PlainLine plain = plain_line(line);
  if (plain.quote_left_open) return "a quote is missing; text needs one at each end, as in \"noise\"";
  std::string bare;  // the line less what is quoted
  char quote = 0;
  for (std::size_t at = 0; at < plain.code.size(); ++at) {
    const char letter = plain.code[at];
    if (quote == '"' && letter == '\\') {
      ++at;
    } else if (quote != 0 ? letter == quote : letter == '"' || letter == '\'') {
      quote = quote != 0 ? '\0' : letter;
      bare += '0';
    } else if (quote == 0) {
      bare += letter == '[' || letter == ']' || letter == '{' || letter == '}' ? ',' : letter;
    }
  }
  const bool has_key = bare.find('=') != std::string::npos;
  if (!has_key && (trimmed(line).starts_with('[') || bare.find(',') == std::string::npos))
    return std::nullopt;  // a heading, or no part of a list
  if (trimmed(bare).ends_with('=') && !plain.comment.empty())
    return "the value is missing, as # starts a comment; put a colour in quotes, as in \"#a08a76\"";
  for (const std::string& piece : split(bare, ',')) {
    const std::size_t equals = piece.find('=');
    const std::string word(
        trimmed(std::string_view(piece).substr(equals == std::string::npos ? 0 : equals + 1)));
    const bool numeric = word.find_first_not_of("0123456789+-._eE ") == std::string::npos;
    if (!numeric && !is_among(lower_case(word), {"true", "false"}))
      return "a value here is not a number, true or false; if it is text, put it in quotes, as in \"noise\"";
  }
  return std::nullopt;
}

}  // namespace hogback
