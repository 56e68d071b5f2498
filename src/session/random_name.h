#pragma once

#include <string>

namespace hogback::session {

/// 128 bits that nobody can guess, in hexadecimal.
std::string random_name();

}  // namespace hogback::session
