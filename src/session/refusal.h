#pragma once

#include <string>

#include "core/error.h"

namespace hogback::session {

/// Why a request was refused. The numbers are those of HTTP, and the page knows them.
enum Status {
  kBadRequest = 400,
  kNoToken = 401,
  kForbidden = 403,
  kConflict = 409,
  kGone = 410,
  kNoLength = 411,
  kTooLarge = 413,
  kFault = 500,
};

/// Bad input that has a status of its own.
class Refusal : public InputError {
 public:
  Refusal(Status code, const std::string& message) : InputError(message), status(code) {}

  Status status;
};

}  // namespace hogback::session
