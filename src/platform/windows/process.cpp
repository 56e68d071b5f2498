#include "platform/process.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This needs the one above.
#include <shellapi.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace hogback::platform {
namespace {

std::atomic<void (*)()> interrupt_handler = nullptr;

/// Windows calls it on a new thread, also when the console's window is closed.
BOOL WINAPI on_console_event(DWORD /*event*/) {
  if (auto* const handler = interrupt_handler.exchange(nullptr)) handler();
  return TRUE;
}

}  // namespace

void on_interrupt(void (*handler)()) {
  interrupt_handler = handler;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void exit_at_once(int status, std::string_view message) {
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), message.data(), static_cast<DWORD>(message.size()), &written,
            nullptr);
  TerminateProcess(GetCurrentProcess(), status);
  std::_Exit(status);
}

// Windows has neither signal.
void survive_broken_pipes() {}
void survive_file_size_limit() {}

void prepare_standard_streams() {
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
}

bool stderr_is_terminal() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

int usable_cores() { return static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)); }

void open_browser(std::string address) {
  ShellExecuteA(nullptr, "open", address.data(), nullptr, nullptr, SW_SHOWNORMAL);
}

std::filesystem::path home_folder() {
  const wchar_t* home = _wgetenv(L"USERPROFILE");
  return home != nullptr ? home : L"";
}

}  // namespace hogback::platform
