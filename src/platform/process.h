#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hogback::platform {

/// Calls `handler` once, on a thread of its own, at Ctrl+C or a request to terminate. Call it at most once.
void on_interrupt(void (*handler)());

/// Writes `message` to standard error and ends the process, with no destructors run and no buffers flushed.
[[noreturn]] void exit_at_once(int status, std::string_view message = {});

/// Makes a write to a closed pipe or socket fail, where it would end the process.
void survive_broken_pipes();

/// Makes a write past `ulimit -f` fail as on a full disk, where it would end the process.
void survive_file_size_limit();

/// Stands in for any standard stream that is closed, so that no file that is opened later takes its number
/// and receives what is printed. Using the stream still fails. On Windows, it makes them plain UTF-8.
void prepare_standard_streams();

bool stderr_is_terminal();

/// The cores that this process may run on.
int usable_cores();

/// Opens the address in the user's browser. Does nothing where there is none.
void open_browser(std::string address);

/// Empty where the user has none.
std::filesystem::path home_folder();

}  // namespace hogback::platform
