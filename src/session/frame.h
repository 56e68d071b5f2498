#pragma once

// What the server sends: a JSON header and the binary planes that it names. studio/src/engine/frames.ts
// reads them.

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "core/raster.h"

namespace hogback::session {

using Json = nlohmann::json;

/// File names need not be UTF-8, so bytes that are not are replaced.
std::string json_text(const Json& json);

class Frame {
 public:
  explicit Frame(Json header) : header_(std::move(header)) { header_["planes"] = Json::object(); }

  Json& header() { return header_; }

  void add(const std::string& name, std::span<const std::byte> plane);

  template <class T>
  void add(const std::string& name, const Raster<T>& plane) {
    add(name, std::as_bytes(std::span(plane.data(), plane.cells())));
  }

  /// The lengths of the header and of the body as 32-bit numbers, and then the header.
  [[nodiscard]] std::string head() const;
  [[nodiscard]] const std::string& body() const { return body_; }

 private:
  Json header_;
  std::string body_;
};

}  // namespace hogback::session
