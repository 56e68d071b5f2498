#include "codecs/gltf.h"

#include <nlohmann/json.hpp>

#include "io/failures.h"

namespace hogback {
namespace {

// The numbers are those of the glTF 2.0 specification.
enum class GltfView : std::uint16_t { other = 0, vertices = 34962, indices = 34963 };
constexpr int kGltfFloat = 5126;
constexpr int kGltfUnsignedInt = 5125;
constexpr int kGltfTriangles = 4;
constexpr std::uint32_t kGlbVersion = 2;

/// It only points to the arrays that it is given, and copies none.
class Builder {
 public:
  using Json = nlohmann::json;

  /// Returns its node, or null for a mesh with no triangles.
  Json* add(const std::string& name, const Mesh& mesh, std::span<const Uv> uv, Json material) {
    if (mesh.triangles.empty()) return nullptr;
    Json attributes{{"POSITION", add_floats(mesh.positions, "VEC3", GltfView::vertices)}};
    const auto [low, high] = bounds_of(mesh.positions);
    model_["accessors"].back().update({{"min", {low.x, low.y, low.z}}, {"max", {high.x, high.y, high.z}}});
    attributes["NORMAL"] = add_floats(mesh.normals, "VEC3", GltfView::vertices);
    if (!mesh.colours.empty()) attributes["COLOR_0"] = add_floats(mesh.colours, "VEC3", GltfView::vertices);
    if (!uv.empty()) attributes["TEXCOORD_0"] = add_floats(uv, "VEC2", GltfView::vertices);
    const std::size_t indices =
        add_accessor(std::as_bytes(std::span(mesh.triangles)), 3 * mesh.triangles.size(), "SCALAR",
                     kGltfUnsignedInt, GltfView::indices);

    // Each node has a mesh and a material of its own.
    const std::size_t index = model_["nodes"].size();
    material["name"] = name;
    material["pbrMetallicRoughness"]["metallicFactor"] = 0.0;
    model_["materials"].push_back(material);
    const Json primitive{
        {"attributes", attributes}, {"indices", indices}, {"material", index}, {"mode", kGltfTriangles}};
    model_["meshes"].push_back({{"name", name}, {"primitives", Json::array({primitive})}});
    model_["scenes"][0]["nodes"].push_back(index);
    return &model_["nodes"].emplace_back(Json{{"name", name}, {"mesh", index}});
  }

  void add(const GltfInstances& group) {
    const std::string extension = "EXT_mesh_gpu_instancing";
    Json* node = add(group.name, group.mesh, {},
                     {{"doubleSided", true}, {"pbrMetallicRoughness", {{"roughnessFactor", 0.9}}}});
    if (node == nullptr || group.places.empty()) return;
    Json& attributes = (*node)["extensions"][extension]["attributes"];
    attributes["TRANSLATION"] = add_floats(group.places, "VEC3", GltfView::other);
    attributes["ROTATION"] = add_floats(group.rotations, "VEC4", GltfView::other);
    attributes["SCALE"] = add_floats(group.scales, "VEC3", GltfView::other);
    model_["extensionsUsed"] = {extension};
  }

  /// A header, and then the JSON and the arrays as two chunks, each a multiple of four bytes long.
  void write(const OutputFile& file) {
    constexpr std::size_t kHeaderBytes = 12 + 2 * 8;
    model_["buffers"].push_back({{"byteLength", bytes_}});
    std::string text = model_.dump();
    text.resize(4 * divide_up(text.size(), 4), ' ');
    const std::size_t length = kHeaderBytes + text.size() + bytes_;
    if (length > std::numeric_limits<std::uint32_t>::max())
      fail_to_write(file.name, "it is over the 4 GB that a .glb can hold");
    file.write([&](std::ostream& out) {
      const auto put = [&](std::span<const std::byte> bytes) {
        out.write(static_cast<const char*>(static_cast<const void*>(bytes.data())),
                  static_cast<std::streamsize>(bytes.size()));
      };
      const auto put_number = [&](std::size_t number) {
        const std::array word{static_cast<std::uint32_t>(number)};
        put(std::as_bytes(std::span(word)));
      };
      out << "glTF";
      for (const std::size_t number : {std::size_t{kGlbVersion}, length, text.size()}) put_number(number);
      out << "JSON" << text;
      put_number(bytes_);
      out << "BIN" << '\0';
      std::ranges::for_each(arrays_, put);
    });
  }

 private:
  std::size_t add_accessor(std::span<const std::byte> values, std::size_t count, const char* type,
                           int component, GltfView target) {
    Json view{{"buffer", 0}, {"byteLength", values.size()}};
    if (bytes_ > 0) view["byteOffset"] = bytes_;
    if (target != GltfView::other) view["target"] = target;
    model_["bufferViews"].push_back(view);
    model_["accessors"].push_back(
        {{"bufferView", arrays_.size()}, {"componentType", component}, {"count", count}, {"type", type}});
    arrays_.push_back(values);
    bytes_ += values.size();
    return arrays_.size() - 1;
  }

  template <class Values>
  std::size_t add_floats(const Values& values, const char* type, GltfView target) {
    return add_accessor(std::as_bytes(std::span(values)), values.size(), type, kGltfFloat, target);
  }

  Json model_{{"asset", {{"generator", "Hogback " HOGBACK_VERSION}, {"version", "2.0"}}}, {"scene", 0}};
  std::vector<std::span<const std::byte>> arrays_;
  std::size_t bytes_ = 0;
};

}  // namespace

void write_glb(const OutputFile& file, const Mesh& land, std::span<const Uv> uv, const Mesh& water) {
  Builder builder;
  builder.add("terrain", land, uv, {{"pbrMetallicRoughness", {{"roughnessFactor", 0.95}}}});
  builder.add(
      "water", water, {},
      {{"alphaMode", "BLEND"},
       {"pbrMetallicRoughness", {{"baseColorFactor", {0.03, 0.14, 0.2, 0.85}}, {"roughnessFactor", 0.1}}}});
  builder.write(file);
}

void write_glb(const OutputFile& file, std::span<const GltfInstances> groups) {
  Builder builder;
  for (const GltfInstances& group : groups) builder.add(group);
  builder.write(file);
}

}  // namespace hogback
