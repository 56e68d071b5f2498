#include "gis/wgs84.h"

#include <ogr_api.h>
#include <ogr_geometry.h>

#include "gis/system/gdal_scope.h"

namespace hogback {
namespace {

/// Null where there is none.
std::unique_ptr<OGRCoordinateTransformation> transformation_to_wgs84(const Grid& grid) {
  OGRSpatialReference own;
  if (!grid.georeference || own.importFromWkt(grid.georeference->crs.c_str()) != OGRERR_NONE) return nullptr;
  if (own.IsCompound() != 0) own.StripVertical();
  if (own.IsProjected() == 0 && own.IsGeographic() == 0) return nullptr;
  OGRSpatialReference wgs84;
  wgs84.SetWellKnownGeogCS("WGS84");
  for (OGRSpatialReference* crs : {&own, &wgs84}) crs->SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return std::unique_ptr<OGRCoordinateTransformation>(OGRCreateCoordinateTransformation(&own, &wgs84));
}

bool may_cross_antimeridian(const OGRGeometry& degrees) {
  OGREnvelope bounds;
  degrees.getEnvelope(&bounds);
  return bounds.MinX < -180 || bounds.MaxX > 180 || bounds.MaxX - bounds.MinX > 180;
}

class RingOrienter : public OGRDefaultGeometryVisitor {
 public:
  using OGRDefaultGeometryVisitor::visit;

  void visit(OGRPolygon* polygon) override {
    for (OGRLinearRing* ring : *polygon) {
      if ((ring->isClockwise() != 0) == (ring == polygon->getExteriorRing())) ring->reversePoints();
    }
  }
};

OGRGeometryUniquePtr geometry_of(Wgs84Converter::Kind kind, const std::vector<Points>& lines) {
  if (kind == Wgs84Converter::Kind::point)
    return OGRGeometryUniquePtr(new OGRPoint(lines[0][0].x, lines[0][0].y));
  if (kind == Wgs84Converter::Kind::line) {
    OGRLineString line;
    for (const auto& [x, y] : lines[0]) line.addPoint(x, y);
    return OGRGeometryUniquePtr(line.clone());
  }
  OGRPolygon polygon;
  for (const Points& corners : lines) {
    OGRLinearRing ring;
    for (const auto& [x, y] : corners) ring.addPoint(x, y);
    polygon.addRing(&ring);
  }
  return OGRGeometryUniquePtr(polygon.clone());
}

}  // namespace

struct Wgs84Converter::Transformation {
  GdalScope gdal;
  std::unique_ptr<OGRCoordinateTransformation> to_wgs84;
  int decimals = 0;
};

bool can_place_on_wgs84(const Grid& grid) {
  if (!grid.georeference) return false;
  const GdalScope gdal;
  return transformation_to_wgs84(grid) != nullptr;
}

Wgs84Converter::Wgs84Converter(const Grid& grid) : transformation_(std::make_shared<Transformation>()) {
  auto& [gdal, to_wgs84, decimals] = *transformation_;
  to_wgs84 = transformation_to_wgs84(grid);
  if (!to_wgs84) throw std::logic_error("the land has no place on WGS 84");
  // Enough decimals for a thousandth of a cell.
  constexpr double kMetresPerDegree = 111'320;
  for (double cell = std::min(grid.cell_x, grid.cell_y) / kMetresPerDegree; cell < 1000 && decimals < 15;
       ++decimals)
    cell *= 10;
}

std::optional<std::string> Wgs84Converter::geojson_of(Kind kind, const std::vector<Points>& lines) const {
  const OGRGeometryUniquePtr shape = geometry_of(kind, lines);
  OGRGeometryUniquePtr degrees(shape->clone());
  if (degrees->transform(transformation_->to_wgs84.get()) != OGRERR_NONE) return std::nullopt;
  // Cutting is slow, so it is tried only where it may be needed.
  if (may_cross_antimeridian(*degrees)) {
    CPLStringList cut;
    cut.SetNameValue("WRAPDATELINE", "YES");
    degrees.reset(
        OGRGeometryFactory::transformWithOptions(shape.get(), transformation_->to_wgs84.get(), cut.List()));
    if (!degrees) return std::nullopt;
  }
  RingOrienter orienter;
  degrees->accept(&orienter);
  degrees->assignSpatialReference(nullptr);  // so that no axes are swapped on the way out
  CPLStringList options;
  options.SetNameValue("COORDINATE_PRECISION", std::to_string(transformation_->decimals).c_str());
  const std::unique_ptr<char, decltype(&VSIFree)> text(
      OGR_G_ExportToJsonEx(OGRGeometry::ToHandle(degrees.get()), options.List()), VSIFree);
  return text ? std::optional<std::string>(text.get()) : std::nullopt;
}

}  // namespace hogback
