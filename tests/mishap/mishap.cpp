// Loaded into the command with LD_PRELOAD, to make a mishap come at an exact moment:
//   KILL_AT_MOVE=N        SIGKILL before the Nth rename
//   INTERRUPT_AT_MOVE=N   SIGINT there, with time for it to be heard
//   INTERRUPT_AT_FILE=X   SIGINT on opening a file with X in its name, and the opening never ends

#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

namespace {

bool is_set_to(const char* variable, long number) {
  const char* value = std::getenv(variable);
  return value != nullptr && std::strtol(value, nullptr, 10) == number;
}

template <class Result>
Result call_original(const char* name, const char* first, const char* second) {
  return reinterpret_cast<Result (*)(const char*, const char*)>(dlsym(RTLD_NEXT, name))(first, second);
}

void* open_or_stall(const char* function, const char* path, const char* mode) {
  const char* name = std::getenv("INTERRUPT_AT_FILE");
  if (name != nullptr && std::strstr(path, name) != nullptr) {
    kill(getpid(), SIGINT);
    while (true) pause();
  }
  return call_original<void*>(function, path, mode);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int rename(const char* from, const char* to) {
  static long moves = 0;
  ++moves;
  if (is_set_to("KILL_AT_MOVE", moves)) kill(getpid(), SIGKILL);
  if (is_set_to("INTERRUPT_AT_MOVE", moves)) {
    kill(getpid(), SIGINT);
    usleep(100'000);
  }
  return call_original<int>("rename", from, to);
}

void* fopen(const char* path, const char* mode) { return open_or_stall("fopen", path, mode); }
void* fopen64(const char* path, const char* mode) { return open_or_stall("fopen64", path, mode); }
}
#pragma GCC visibility pop
