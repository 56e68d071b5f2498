#include "render/tracer.h"

#include <stdexcept>
#include <tuple>

#include "render/view.h"

#ifdef HOGBACK_EMBREE

#include <embree3/rtcore.h>

namespace hogback {
namespace {

/// A bundle as Embree takes it.
struct Packet {
  explicit Packet(const Bundle<Segment>& segments) {
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    for (std::size_t n = 0; n < kBundle; ++n) {
      if (!segments[n]) continue;
      const auto& [origin, direction] = segments[n]->ray;
      RTCRay16& rays = query.ray;
      std::tie(rays.org_x[n], rays.org_y[n], rays.org_z[n]) = std::tie(origin.x, origin.y, origin.z);
      std::tie(rays.dir_x[n], rays.dir_y[n], rays.dir_z[n]) = std::tie(direction.x, direction.y, direction.z);
      rays.tnear[n] = segments[n]->from;
      rays.tfar[n] = segments[n]->to;
      rays.mask[n] = ~0U;
      query.hit.geomID[n] = RTC_INVALID_GEOMETRY_ID;
      used[n] = -1;
    }
  }

  RTCRayHit16 query{};
  alignas(64) std::array<int, kBundle> used{};
  RTCIntersectContext context{};
};

}  // namespace

bool can_render() { return true; }

Tracer::Tracer(const Vec3* points, std::size_t stride, std::size_t count, Buffer<Quad> quads)
    : quads_(std::move(quads)) {
  const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice(nullptr), [](RTCDevice each) {
    if (each != nullptr) rtcReleaseDevice(each);
  });
  if (!device) throw std::runtime_error("Embree cannot start on this processor");
  RTCScene scene = rtcNewScene(device.get());
  scene_.reset(scene, [device](RTCScene each) { rtcReleaseScene(each); });
  // For a few million rays, building a low-quality tree quickly takes less time overall than building a good
  // one. Robust mode keeps rays from slipping between triangles.
  rtcSetSceneFlags(scene, static_cast<RTCSceneFlags>(RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_DYNAMIC));
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
  RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_QUAD);
  rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, points, 0, stride,
                             count);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, quads_.data(), 0,
                             sizeof(Quad), quads_.size());
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene);
  const RTCError error = rtcGetDeviceError(device.get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw std::runtime_error("Embree could not build the scene");
}

Bundle<Hit> Tracer::nearest(const Bundle<Segment>& segments) const {
  Packet packet(segments);
  rtcIntersect16(packet.used.data(), static_cast<RTCScene>(scene_.get()), &packet.context, &packet.query);
  const auto& [rays, found] = packet.query;
  Bundle<Hit> hits;
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!segments[n] || found.geomID[n] == RTC_INVALID_GEOMETRY_ID) continue;
    const Quad& quad = quads_[found.primID[n]];
    const float u = found.u[n];
    const float v = found.v[n];
    hits[n] = u + v <= 1 || quad[2] == quad[3] ? Hit{rays.tfar[n], {quad[0], quad[1], quad[3]}, u, v}
                                               : Hit{rays.tfar[n], {quad[2], quad[3], quad[1]}, 1 - u, 1 - v};
  }
  return hits;
}

std::array<bool, kBundle> Tracer::blocked(const Bundle<Segment>& segments) const {
  Packet packet(segments);
  rtcOccluded16(packet.used.data(), static_cast<RTCScene>(scene_.get()), &packet.context, &packet.query.ray);
  std::array<bool, kBundle> found{};
  for (std::size_t n = 0; n < kBundle; ++n) found[n] = segments[n] && packet.query.ray.tfar[n] < 0;
  return found;
}

}  // namespace hogback

#else

namespace hogback {

bool can_render() { return false; }

Tracer::Tracer(const Vec3* /*points*/, std::size_t /*stride*/, std::size_t /*count*/, Buffer<Quad> quads)
    : quads_(std::move(quads)) {
  throw std::runtime_error("this Hogback was built without Embree, which perspective pictures need");
}
Bundle<Hit> Tracer::nearest(const Bundle<Segment>& /*segments*/) const { return {}; }
std::array<bool, kBundle> Tracer::blocked(const Bundle<Segment>& /*segments*/) const { return {}; }

}  // namespace hogback

#endif
