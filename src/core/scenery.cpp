#include "core/scenery.h"

#include "core/text.h"

namespace hogback {
namespace {

template <class Named>
void add_by_name(std::vector<Named>& all, const std::vector<Named>& later) {
  for (const Named& each : later) {
    std::erase_if(all, [&](const Named& old) { return old.name == each.name; });
    all.push_back(each);
  }
}

}  // namespace

void Scenery::add(const Scenery& later) {
  add_by_name(materials, later.materials);
  add_by_name(scatters, later.scatters);
  plots.insert(plots.end(), later.plots.begin(), later.plots.end());
  labels.insert(labels.end(), later.labels.begin(), later.labels.end());
  if (!later.palette.empty()) palette = later.palette;
  for (const auto& [key, value] : later.map) map[key] = value;
}

std::vector<std::string> Scenery::layers() const {
  std::vector<std::string> names;
  names.reserve(materials.size() + scatters.size());
  for (const Material& material : materials) names.push_back(material.cover_layer());
  for (const Scatter& scatter : scatters) names.push_back(scatter.density_layer());
  return names;
}

std::string PlaceName::type_name() const { return split(kTypeNames, '|').at(static_cast<std::size_t>(type)); }

}  // namespace hogback
