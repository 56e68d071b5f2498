#include "landform/placed/road_samples.h"

#include <map>

#include "landform/placed/road_profile.h"

namespace hogback {
namespace {

// What a chain costs, in metres of height too many for a step, for each metre of a cell's width.
constexpr double kChainStrayCost = 0.01;  // of a sample a whole cell from the line
constexpr double kChainStepCost = 0.005;
constexpr double kChainClaimCost = 10;
constexpr double kChainWetCost = 1e6;
/// And for each metre between a sample and the road, at each probe.
constexpr double kChainLevelCost = 0.05;
constexpr int kChainRounds = 8;
constexpr double kChainHeldWeight = 1000;

/// A sample has one height, so it can serve only the stretch of road that is at about this one.
using SampleClaims = std::map<std::size_t, float>;

/// The line in steps of under a cell.
std::vector<Station> road_probes(const RoadSite& site, std::span<const Station> line) {
  const double step = 0.3 * std::min(site.frame.cell_x, site.frame.cell_y);
  std::vector<Station> probes{line.front()};
  for (const Station& next : line) {
    while (distance(probes.back().at, next.at) >= step)
      probes.push_back(
          {between(probes.back().at, next.at, step / distance(probes.back().at, next.at)), next.height});
  }
  probes.push_back(line.back());
  return probes;
}

/// Gives each sample that two stretches share to the one that is nearer its height. Returns whether any was.
bool settle_claims(const std::vector<std::size_t>& samples, const std::vector<Station>& probes,
                   const Field& height, double slack, SampleClaims& claims) {
  SampleClaims nearest;
  for (std::size_t n = 0; n < samples.size(); ++n) {
    float& level = nearest.try_emplace(samples[n], probes[n].height).first->second;
    if (std::abs(probes[n].height - height[samples[n]]) < std::abs(level - height[samples[n]]))
      level = probes[n].height;
  }
  const std::size_t before = claims.size();
  for (std::size_t n = 0; n < samples.size(); ++n) {
    if (std::abs(probes[n].height - nearest[samples[n]]) > slack) claims.insert(*nearest.find(samples[n]));
  }
  return claims.size() > before;
}

/// Chooses one of the four samples around each probe, so that the steps between them exceed the grade least
/// (the Viterbi algorithm).
std::vector<std::size_t> choose_road_samples(const RoadSite& site, double grade,
                                             const std::vector<Station>& probes, const Field& height,
                                             double slack, const SampleClaims& claims) {
  struct Choice {
    std::size_t sample;
    double cost;
    std::size_t before;
  };
  const MapFrame& frame = site.frame;
  const double cell = std::min(frame.cell_x, frame.cell_y);
  std::vector<std::array<Choice, 4>> table(probes.size());
  for (std::size_t n = 0; n < probes.size(); ++n) {
    check_cancelled_at(n);
    for (std::size_t k = 0; k < 4; ++k) {
      const Point corner = frame.at(std::floor(frame.column(probes[n].at)) + (k % 2 == 1 ? 1 : 0),
                                    std::floor(frame.row(probes[n].at)) + (k >= 2 ? 1 : 0));
      const std::size_t sample = site.sample_at(n == 0 || n + 1 == probes.size() ? probes[n].at : corner);
      const Point at = site.place_of(sample);
      Choice best{sample, n == 0 ? 0 : std::numeric_limits<double>::infinity(), 0};
      for (std::size_t j = 0; n > 0 && j < 4; ++j) {
        const Choice& last = table[n - 1][j];
        const Point step = at - site.place_of(last.sample);
        if (std::abs(step.x) > 1.5 * frame.cell_x || std::abs(step.y) > 1.5 * frame.cell_y) continue;
        const double run = distance({}, step);
        const double excess = std::abs(height[sample] - height[last.sample]) - grade * run;
        const double cost = last.cost + (excess > 0 ? excess : 0) + (run > 0 ? kChainStepCost * cell : 0);
        if (cost < best.cost) best = {sample, cost, j};
      }
      best.cost += kChainStrayCost * dot_product(at - probes[n].at, at - probes[n].at) / cell +
                   (site.is_dry_land(sample) ? 0 : kChainWetCost * cell);
      const auto claim = claims.find(sample);
      if (claim != claims.end() && std::abs(probes[n].height - claim->second) > slack)
        best.cost += kChainClaimCost * cell;
      if (site.is_dry_land(sample))
        best.cost += kChainLevelCost * std::abs(height[sample] - probes[n].height);
      table[n][k] = best;
    }
  }
  std::vector<std::size_t> samples(probes.size());
  for (std::size_t n = probes.size(), k = 0; n-- > 0; k = table[n][k].before) samples[n] = table[n][k].sample;
  return samples;
}

/// Adds a leg to the chain. A hairpin that still returns to a sample is cut off there.
void add_road_leg(const RoadSite& site, const std::vector<std::size_t>& samples,
                  std::vector<std::size_t>& chain) {
  std::map<std::size_t, std::size_t> last_visit;
  for (std::size_t n = 0; n < samples.size(); ++n) last_visit[samples[n]] = n;
  for (std::size_t n = 0; n < samples.size(); n = last_visit[samples[n]] + 1) {
    if (site.is_dry_land(samples[n]) && (chain.empty() || chain.back() != samples[n]))
      chain.push_back(samples[n]);
  }
}

/// Minimises the sum of the depths and not of their squares, by reweighting, so that most samples do not
/// move.
FittedProfile fit_least_moved(const Profile& profile) {
  constexpr int kRounds = 5;
  constexpr double kSlightDepth = 0.3;  // metres
  Profile weighted = profile;
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<double> heights = balanced_heights(weighted);
    for (std::size_t n = 0; n < profile.size(); ++n)
      weighted[n].weight = profile[n].weight / (kSlightDepth + std::abs(heights[n] - profile[n].ground));
  }
  return fit_profile(weighted, 0);
}

}  // namespace

bool lay_road_samples(const RoadSite& site, const RoadRules& rules, const std::vector<Station>& line,
                      const std::vector<std::size_t>& knots_on_line, const Waypoints& points, Field& height,
                      Field& on_road) {
  std::vector<std::size_t> chain;
  std::vector<std::size_t> knots{0};
  SampleClaims claims;
  const double slack = 2 * rules.grade * site.map.widest_cell();
  for (std::size_t leg = 0; leg + 1 < points.size(); ++leg) {
    std::vector<Station> stretch(line.begin() + knots_on_line[leg],
                                 line.begin() + knots_on_line[leg + 1] + 1);
    std::tie(stretch.front().at, stretch.back().at) = std::pair(points[leg].at, points[leg + 1].at);
    const std::vector<Station> probes = road_probes(site, stretch);
    std::vector<std::size_t> samples;
    for (int round = 0; round < kChainRounds; ++round) {
      samples = choose_road_samples(site, rules.grade, probes, height, slack, claims);
      if (!settle_claims(samples, probes, height, slack, claims)) break;
    }
    for (std::size_t n = 0; n < samples.size(); ++n) claims.try_emplace(samples[n], probes[n].height);
    add_road_leg(site, samples, chain);
    knots.push_back(chain.size() - 1);
  }
  Profile profile(chain.size());
  for (std::size_t n = 0; n < chain.size(); ++n) {
    const std::size_t i = chain[n];
    profile[n] = {.ground = height[i],
                  .rise = n > 0 ? rules.grade * distance(site.place_of(chain[n - 1]), site.place_of(i)) : 0,
                  .weight = 1 + kChainHeldWeight * site.held[i]};
    if (site.stream[i] > 0) profile[n].ford = site.spill[i];
    if (site.map.sea_level && site.ground[i] > *site.map.sea_level)
      profile[n].low = std::min<double>(site.ground[i], *site.map.sea_level + kRoadFreeboard);
  }
  for (std::size_t k = 0; k < points.size(); ++k) {
    ProfilePoint& knot = profile[knots[k]];
    if (!points[k].value) continue;
    knot.ground = knot.low = knot.high = *points[k].value;
    knot.weight = kPinnedWeight;
  }
  const FittedProfile fitted = fit_least_moved(profile);
  for (std::size_t n = 0; n < chain.size(); ++n) {
    height[chain[n]] = static_cast<float>(fitted.heights[n]);
    on_road[chain[n]] = 1;
  }
  return fitted.misfit < kRoadTolerance;
}

}  // namespace hogback
