#include "render/tracer.h"

#include <stdexcept>

#include "render/view.h"

#ifdef HOGBACK_EMBREE

#include <embree3/rtcore.h>

namespace hogback {
namespace {

RTCRay to_embree(const Ray& ray, float from, float to) {
  return {ray.origin.x,
          ray.origin.y,
          ray.origin.z,
          from,
          ray.direction.x,
          ray.direction.y,
          ray.direction.z,
          0,
          to,
          ~0U,
          0,
          0};
}

}  // namespace

bool can_render() { return true; }

Tracer::Tracer(const Mesh& mesh) {
  const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice(nullptr), [](RTCDevice each) {
    if (each != nullptr) rtcReleaseDevice(each);
  });
  if (!device) throw std::runtime_error("Embree cannot start on this processor");
  RTCScene scene = rtcNewScene(device.get());
  scene_.reset(scene, [device](RTCScene each) { rtcReleaseScene(each); });
  // A quick tree serves a few million rays better than a good one. Robust, so that none slips between
  // triangles.
  rtcSetSceneFlags(scene, static_cast<RTCSceneFlags>(RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_DYNAMIC));
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
  RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh.positions.data(), 0,
                             sizeof(Vec3), mesh.positions.size());
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.triangles.data(), 0,
                             sizeof(Triangle), mesh.triangles.size());
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene);
  const RTCError error = rtcGetDeviceError(device.get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw std::runtime_error("Embree could not build the scene");
}

std::optional<Hit> Tracer::nearest(const Ray& ray, float from, float to) const {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  RTCRayHit query{to_embree(ray, from, to), {}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(static_cast<RTCScene>(scene_.get()), &context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  return Hit{query.ray.tfar, query.hit.primID, query.hit.u, query.hit.v};
}

bool Tracer::blocked(const Ray& ray, float from, float to) const {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  RTCRay query = to_embree(ray, from, to);
  rtcOccluded1(static_cast<RTCScene>(scene_.get()), &context, &query);
  return query.tfar < 0;
}

}  // namespace hogback

#else

namespace hogback {

bool can_render() { return false; }

Tracer::Tracer(const Mesh& /*mesh*/) {
  throw std::runtime_error("this Hogback was built without Embree, which perspective pictures need");
}
std::optional<Hit> Tracer::nearest(const Ray& /*ray*/, float /*from*/, float /*to*/) const { return {}; }
bool Tracer::blocked(const Ray& /*ray*/, float /*from*/, float /*to*/) const { return false; }

}  // namespace hogback

#endif
