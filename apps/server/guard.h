#pragma once

#include <httplib.h>

#include <string>

namespace hogback::server {

inline constexpr std::string_view kUploadRoute = "/api/upload";

/// Decides from its headers alone whether a request may be read at all.
class Guard {
 public:
  /// Makes a new secret token.
  explicit Guard(int port);

  [[nodiscard]] const std::string& token() const { return token_; }

  /// Throws a Refusal.
  void check(const httplib::Request& request) const;

 private:
  [[nodiscard]] bool is_own_host(const std::string& host) const;
  [[nodiscard]] bool is_token(const std::string& given) const;

  int port_;
  std::string token_;
};

}  // namespace hogback::server
