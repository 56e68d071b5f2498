#include "render/tracer.h"

#include <mutex>
#include <stdexcept>
#include <tuple>

#include "render/view.h"

#ifdef HOGBACK_EMBREE

#if HOGBACK_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace hogback {
namespace {

/// The queries of rays that run close together, which is all that differs between Embree 3 and 4.
#if HOGBACK_EMBREE >= 4
struct CoherentRays : RTCRayQueryContext {
  CoherentRays() : RTCRayQueryContext{} { rtcInitRayQueryContext(this); }

  void intersect(const int* used, RTCScene scene, RTCRayHit16& rays) {
    RTCIntersectArguments how;
    rtcInitIntersectArguments(&how);
    std::tie(how.flags, how.context) = std::pair(RTC_RAY_QUERY_FLAG_COHERENT, this);
    rtcIntersect16(used, scene, &rays, &how);
  }

  void occlude(const int* used, RTCScene scene, RTCRay16& rays) {
    RTCOccludedArguments how;
    rtcInitOccludedArguments(&how);
    std::tie(how.flags, how.context) = std::pair(RTC_RAY_QUERY_FLAG_COHERENT, this);
    rtcOccluded16(used, scene, &rays, &how);
  }
};
#else
struct CoherentRays : RTCIntersectContext {
  CoherentRays() : RTCIntersectContext{} {
    rtcInitIntersectContext(this);
    flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  }

  void intersect(const int* used, RTCScene scene, RTCRayHit16& rays) {
    rtcIntersect16(used, scene, this, &rays);
  }
  void occlude(const int* used, RTCScene scene, RTCRay16& rays) { rtcOccluded16(used, scene, this, &rays); }
};
#endif

/// A bundle as Embree takes it. Embree hands the context back to the functions that test boxes.
struct Packet : CoherentRays {
  explicit Packet(const Bundle<Segment>& given, const BoxTracer::Test* box_test = nullptr)
      : segments(given), test(box_test) {
    for (std::size_t n = 0; n < kBundle; ++n) {
      if (!segments[n]) continue;
      const auto& [origin, direction] = segments[n]->ray;
      RTCRay16& rays = query.ray;
      std::tie(rays.org_x[n], rays.org_y[n], rays.org_z[n]) = std::tie(origin.x, origin.y, origin.z);
      std::tie(rays.dir_x[n], rays.dir_y[n], rays.dir_z[n]) = std::tie(direction.x, direction.y, direction.z);
      rays.tnear[n] = segments[n]->from;
      rays.tfar[n] = segments[n]->to;
      rays.mask[n] = ~0U;
      rays.id[n] = n;
      query.hit.geomID[n] = RTC_INVALID_GEOMETRY_ID;
      used[n] = -1;
    }
  }

  void find_nearest(void* scene) { intersect(used.data(), static_cast<RTCScene>(scene), query); }

  [[nodiscard]] std::array<bool, kBundle> find_blocked(void* scene) {
    std::array<bool, kBundle> found{};
    if (used == std::array<int, kBundle>{}) return found;
    occlude(used.data(), static_cast<RTCScene>(scene), query.ray);
    for (std::size_t n = 0; n < kBundle; ++n) found[n] = segments[n] && query.ray.tfar[n] < 0;
    return found;
  }

  const Bundle<Segment>& segments;
  const BoxTracer::Test* test;
  RTCRayHit16 query{};
  alignas(64) std::array<int, kBundle> used{};
};

/// Embree may pass on the rays of a packet in smaller groups.
template <class Arguments>
void test_box(const Arguments& given, RTCRayN* rays, bool any_hit) {
  const auto& packet = *static_cast<const Packet*>(given.context);
  unsigned asked = 0;
  for (unsigned n = 0; n < given.N; ++n) {
    if (given.valid[n] != 0) asked |= 1U << RTCRayN_id(rays, given.N, n);
  }
  const unsigned hit = (*packet.test)(given.primID, asked);
  for (unsigned n = 0; hit != 0 && n < given.N; ++n) {
    if (given.valid[n] == 0) continue;
    const unsigned id = RTCRayN_id(rays, given.N, n);
    if ((hit >> id & 1U) != 0)
      RTCRayN_tfar(rays, given.N, n) =
          any_hit ? -std::numeric_limits<float>::infinity() : packet.segments[id]->to;
  }
}

/// One device serves all the scenes that exist at one time.
std::shared_ptr<RTCDeviceTy> shared_device() {
  static std::mutex mutex;
  static std::weak_ptr<RTCDeviceTy> known;
  const std::lock_guard lock(mutex);
  std::shared_ptr<RTCDeviceTy> device = known.lock();
  if (device) return device;
  RTCDevice made = rtcNewDevice(nullptr);
  if (made == nullptr) throw std::runtime_error("Embree cannot start on this processor");
  device.reset(made, rtcReleaseDevice);
  known = device;
  return device;
}

/// Builds a scene of the `count` geometries that `make(device, n)` returns.
template <class Make>
std::shared_ptr<void> build_scene(std::size_t count, TreeQuality quality, const Make& make) {
  const std::shared_ptr<RTCDeviceTy> device = shared_device();
  RTCScene scene = rtcNewScene(device.get());
  std::shared_ptr<void> owner(scene, [device](RTCScene each) { rtcReleaseScene(each); });
  const bool quick = quality == TreeQuality::quick;
  const RTCBuildQuality effort = quick ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM;
  // Robust mode keeps rays from slipping between triangles.
  rtcSetSceneFlags(scene, quick ? RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene, effort);
  for (std::size_t n = 0; n < count; ++n) {
    RTCGeometry geometry = make(device.get(), n);
    rtcSetGeometryBuildQuality(geometry, effort);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, n);
    rtcReleaseGeometry(geometry);
  }
  rtcCommitScene(scene);
  const RTCError error = rtcGetDeviceError(device.get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw std::runtime_error("Embree could not build the scene");
  return owner;
}

}  // namespace

bool can_render() { return true; }

Tracer::Tracer(std::vector<TracedPart> parts, TreeQuality quality) : parts_(std::move(parts)) {
  scene_ = build_scene(parts_.size(), quality, [&](RTCDevice device, std::size_t n) {
    const TracedPart& part = parts_[n];
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, part.points, 0,
                               part.stride, part.count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, part.quads.data(), 0,
                               sizeof(Quad), part.quads.size());
    return geometry;
  });
}

Bundle<Hit> Tracer::nearest(const Bundle<Segment>& segments) const {
  Packet packet(segments);
  packet.find_nearest(scene_.get());
  const auto& [rays, found] = packet.query;
  Bundle<Hit> hits;
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!segments[n] || found.geomID[n] == RTC_INVALID_GEOMETRY_ID) continue;
    const std::size_t part = found.geomID[n];
    const Quad& quad = parts_[part].quads[found.primID[n]];
    const float u = found.u[n];
    const float v = found.v[n];
    hits[n] = u + v <= 1 || quad[2] == quad[3]
                  ? Hit{rays.tfar[n], part, {quad[0], quad[1], quad[3]}, u, v}
                  : Hit{rays.tfar[n], part, {quad[2], quad[3], quad[1]}, 1 - u, 1 - v};
  }
  return hits;
}

std::array<bool, kBundle> Tracer::blocked(const Bundle<Segment>& segments) const {
  return Packet(segments).find_blocked(scene_.get());
}

BoxTracer::BoxTracer(std::size_t count, std::function<Box(std::size_t)> box) {
  scene_ = build_scene(1, TreeQuality::good, [&](RTCDevice device, std::size_t /*n*/) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, count);
    rtcSetGeometryUserData(geometry, &box);  // only the build reads it
    const auto bound = [](const RTCBoundsFunctionArguments* given) {
      const auto [low, high] = (*static_cast<decltype(box)*>(given->geometryUserPtr))(given->primID);
      *given->bounds_o = {low.x, low.y, low.z, 0, high.x, high.y, high.z, 0};
    };
    rtcSetGeometryBoundsFunction(geometry, bound, nullptr);
    rtcSetGeometryIntersectFunction(geometry, [](const RTCIntersectFunctionNArguments* given) {
      test_box(*given, RTCRayHitN_RayN(given->rayhit, given->N), false);
    });
    rtcSetGeometryOccludedFunction(
        geometry, [](const RTCOccludedFunctionNArguments* given) { test_box(*given, given->ray, true); });
    return geometry;
  });
}

void BoxTracer::nearest(const Bundle<Segment>& segments, const Test& test) const {
  Packet packet(segments, &test);
  packet.find_nearest(scene_.get());
}

std::array<bool, kBundle> BoxTracer::blocked(const Bundle<Segment>& segments, const Test& test) const {
  return Packet(segments, &test).find_blocked(scene_.get());
}

}  // namespace hogback

#else

namespace hogback {

bool can_render() { return false; }

Tracer::Tracer(std::vector<TracedPart> parts, TreeQuality /*quality*/) : parts_(std::move(parts)) {
  throw std::runtime_error("this Hogback was built without Embree, which perspective pictures need");
}
Bundle<Hit> Tracer::nearest(const Bundle<Segment>& /*segments*/) const { return {}; }
std::array<bool, kBundle> Tracer::blocked(const Bundle<Segment>& /*segments*/) const { return {}; }

BoxTracer::BoxTracer(std::size_t /*count*/, std::function<Box(std::size_t)> /*box*/) {}
void BoxTracer::nearest(const Bundle<Segment>& /*segments*/, const Test& /*test*/) const {}
std::array<bool, kBundle> BoxTracer::blocked(const Bundle<Segment>& /*segments*/,
                                             const Test& /*test*/) const {
  return {};
}

}  // namespace hogback

#endif
