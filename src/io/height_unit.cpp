#include "io/height_unit.h"

#include <array>
#include "core/text.h"

namespace hogback {

std::optional<double> metres_in(std::string_view unit) {
  struct Unit {
    std::string_view symbol;
    std::string_view stem;  // found in the name, however it goes on
    double metres;
  };
  constexpr double kFoot = 0.3048;
  constexpr double kSurveyFoot = 1200.0 / 3937;
  // The metre comes last, because other names contain its own.
  constexpr std::array kUnits{
      Unit{"ft", "ft", kFoot},         Unit{"ft", "foot", kFoot},     Unit{"ft", "feet", kFoot},
      Unit{"fm", "fathom", 6 * kFoot}, Unit{"yd", "yard", 3 * kFoot}, Unit{"in", "inch", kFoot / 12},
      Unit{"dm", "decimet", 0.1},      Unit{"cm", "centimet", 0.01},  Unit{"mm", "millimet", 0.001},
      Unit{"km", "kilomet", 1000},     Unit{"m", "metre", 1},         Unit{"m", "meter", 1}};
  const std::string name = lower_case(unit);
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  for (const Unit& known : kUnits) {
    if (name == known.symbol || has(known.stem))
      return known.metres == kFoot && has("us") ? kSurveyFoot : known.metres;
  }
  return std::nullopt;
}

}  // namespace hogback
