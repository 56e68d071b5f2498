#include "server/guard.h"

#include <fmt/format.h>

#include "core/text.h"
#include "recipe/recipe.h"
#include "session/random_name.h"
#include "session/refusal.h"

namespace hogback::server {
namespace {

using session::Refusal;
using enum session::Status;

constexpr double kMaxUploadBytes = 1e9;

/// A save holds a recipe twice, and JSON may double each.
constexpr double kMaxRequestBytes = 5.0 * kMaxRecipeBytes;

void check_body(const httplib::Request& request) {
  // Either of these would hide the true size until the body had been read.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
    throw Refusal(kNoLength, "a request must be sent as it is, with a Content-Length");
  if (request.has_header("Range")) throw Refusal(kBadRequest, "the studio sends no partial replies");
  if (request.method == "GET") return;
  const std::string length = request.get_header_value("Content-Length");
  if (length.empty() || length.find_first_not_of("0123456789") != std::string::npos)
    throw Refusal(kNoLength, "a request must have a Content-Length");
  const bool upload = request.method == "PUT" && request.path == kUploadRoute;
  const double limit = upload ? kMaxUploadBytes : kMaxRequestBytes;
  if (parse_number(length).value_or(limit + 1) <= limit) return;
  throw Refusal(kTooLarge, upload ? "the file is over the limit of 1 GB for uploads"
                                  : "the request is too large; the limit for a recipe is 1 MB");
}

}  // namespace

Guard::Guard(int port) : port_(port), token_(session::random_name()) {}

bool Guard::is_own_host(const std::string& host) const {
  const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
  return host == "127.0.0.1" + port || host == "localhost" + port;
}

bool Guard::is_token(const std::string& given) const {
  if (given.size() != token_.size()) return false;
  int difference = 0;  // every letter is compared, so that the time taken tells nothing
  for (std::size_t i = 0; i < given.size(); ++i) difference |= given[i] ^ token_[i];
  return difference == 0;
}

void Guard::check(const httplib::Request& request) const {
  const std::string host = lower_case(request.get_header_value("Host"));
  if (!is_own_host(host))
    throw Refusal(kForbidden, fmt::format("the studio answers only to the Host 127.0.0.1:{}", port_));
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    throw Refusal(kForbidden, "the studio answers only to its own page, and this is another Origin");
  if (!is_token(request.get_param_value("token"))) {
    throw Refusal(
        kNoToken,
        "the token is missing or out of date; open the whole address that `hogback studio` printed");
  }
  check_body(request);
}

}  // namespace hogback::server
