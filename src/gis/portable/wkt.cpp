#include "gis/portable/wkt.h"

#include "core/text.h"

namespace hogback {
namespace {

using Keywords = std::initializer_list<std::string_view>;

/// A keyword in lower case with what stands in its brackets, or else a value.
struct WktNode {
  std::string word;
  std::vector<WktNode> parts{};

  [[nodiscard]] bool is(Keywords keywords) const { return !parts.empty() && is_among(word, keywords); }

  [[nodiscard]] const WktNode* part(Keywords keywords) const {
    const auto found = std::ranges::find_if(parts, [&](const WktNode& each) { return each.is(keywords); });
    return found == parts.end() ? nullptr : &*found;
  }

  /// The first at any depth.
  [[nodiscard]] const WktNode* find(Keywords keywords) const {  // NOLINT(misc-no-recursion)
    const WktNode* found = is(keywords) ? this : nullptr;
    for (const WktNode& each : parts) found = found != nullptr ? found : each.find(keywords);
    return found;
  }

  [[nodiscard]] std::string text(std::size_t n) const { return n < parts.size() ? parts[n].word : ""; }
  [[nodiscard]] double number(std::size_t n) const { return parse_number(text(n)).value_or(0); }

  /// The size of the unit of a system's own axes.
  [[nodiscard]] double unit(double otherwise) const {
    const WktNode* found = part({"unit", "lengthunit", "angleunit"});
    if (const WktNode* axis = part({"axis"}); found == nullptr && axis != nullptr)
      found = axis->part({"unit", "lengthunit", "angleunit"});
    return found != nullptr && found->number(1) > 0 ? exact_unit(found->number(1)) : otherwise;
  }
};

/// Takes one node from the front of `rest`.
std::optional<WktNode> take_node(std::string_view& rest, int depth) {  // NOLINT(misc-no-recursion)
  constexpr int kDeepest = 16;
  const auto take = [&](std::string_view marks) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    const bool found = !rest.empty() && marks.find(rest[0]) != std::string::npos;
    rest.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto take_until = [&](std::string_view marks) {
    const std::string_view word = rest.substr(0, rest.find_first_of(marks));
    rest.remove_prefix(word.size());
    return word;
  };
  WktNode node;
  if (!take("\"")) {
    node.word = lower_case(take_until("[](),\" \t\r\n"));
  } else {
    do {  // a doubled quotation mark is part of the text
      node.word += take_until("\"");
      if (!take("\"")) return std::nullopt;
    } while (rest.starts_with('"') && take("\""));
  }
  if (!take("[(")) return node;
  do {
    std::optional<WktNode> part = depth < kDeepest ? take_node(rest, depth + 1) : std::nullopt;
    if (!part) return std::nullopt;
    node.parts.push_back(std::move(*part));
  } while (take(","));
  return take("])") ? std::optional(std::move(node)) : std::nullopt;
}

/// Of a parameter whose name, in any spelling, starts so.
double parameter_of(const WktNode& conversion, std::string_view start, double otherwise) {
  for (const WktNode& each : conversion.parts) {
    std::string name = lower_case(each.text(0));
    std::ranges::replace(name, '_', ' ');
    if (each.is({"parameter"}) && name.starts_with(start)) return each.number(1);
  }
  return otherwise;
}

void read_projection(const WktNode& system, CrsFacts& facts) {
  facts.metres = system.unit(1);
  const WktNode* method = system.find({"projection", "method"});
  if (method == nullptr) return;
  const WktNode* conversion = system.part({"conversion"});
  const WktNode& holder = conversion != nullptr ? *conversion : system;
  const std::string name = lower_case(method->text(0));
  const double scale = parameter_of(holder, "scale factor", 1);
  if (is_among(name, {"mercator_1sp", "mercator (variant a)", "popular visualisation pseudo mercator",
                      "mercator_auxiliary_sphere"}) &&
      scale > 0)
    facts.mercator = {scale, parameter_of(holder, "false northing", 0)};
  facts.true_to_scale =
      name.starts_with("transverse") && name.ends_with("mercator") && std::abs(scale - 1) < 0.01;
}

}  // namespace

std::optional<WktSystem> parse_wkt(std::string_view text) {
  const std::optional<WktNode> root = take_node(text, 0);
  const WktNode* system =
      !root ? nullptr
            : root->find({"projcs", "projcrs", "geogcs", "geogcrs", "geodcrs", "local_cs", "engcrs"});
  if (system == nullptr) return std::nullopt;
  WktSystem found{.facts = {.name = system->text(0)},
                  .first_form = root->is({"projcs", "geogcs", "local_cs"})};
  CrsFacts& facts = found.facts;
  facts.projected = system->is({"projcs", "projcrs"});
  facts.geographic = system->word.starts_with("geo");
  facts.radians = facts.geographic ? system->unit(kDegree) : 0;
  if (!facts.geographic) read_projection(*system, facts);
  if (const WktNode* shape = system->find({"spheroid", "ellipsoid"})) {
    facts.semi_major = shape->number(1) * shape->unit(1);
    facts.semi_minor = semi_minor_axis(facts.semi_major, shape->number(2));
  }
  if ((facts.projected || facts.geographic) && !(facts.semi_major > 0)) return std::nullopt;
  if (const WktNode* id = system->part({"authority", "id"}))
    std::tie(facts.authority, facts.code) = std::pair(id->text(0), id->text(1));
  // Esri's form has the vertical system after the other.
  const std::optional<WktNode> second =
      text.starts_with(',') ? take_node(text = text.substr(1), 0) : std::nullopt;
  if (const WktNode* vertical = (second ? *second : *root).find({"vert_cs", "vertcrs", "vertcs"})) {
    const WktNode* axis = vertical->part({"axis"});
    found.axis = {vertical->unit(1), (axis != nullptr && axis->text(1) == "down") ||
                                         parameter_of(*vertical, "direction", 1) < 0};
    if (const WktNode* id = vertical->part({"authority", "id"})) found.vertical_code = id->text(1);
  }
  return found;
}

}  // namespace hogback
