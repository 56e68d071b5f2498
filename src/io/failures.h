#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>

#include "core/error.h"
#include "io/path.h"

namespace hogback {

/// Throws the InputError for a file that cannot be decoded.
[[noreturn]] inline void fail_as_damaged(std::string_view reason) {
  throw InputError(fmt::format("the file is cut short or damaged ({})", reason));
}

/// Throws the error for a failed write, with the system's reason.
[[noreturn]] inline void fail_to_write(const Path& path, std::string_view reason) {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path.filename().string(), reason));
}

}  // namespace hogback
