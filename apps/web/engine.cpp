// The session, for the workers of the static site. It is to them what apps/server is to HTTP.

#include <emscripten/bind.h>

#include "core/parallel.h"
#include "session/session.h"

namespace hogback::web {
namespace {

using emscripten::val;

/// It is good only until the engine next allocates.
val view_of(std::string_view bytes) {
  return val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

class WebSession {
 public:
  WebSession(const std::string& workspace, int threads)
      : session_({workspace, workspace}, closing_), threads_(threads) {}

  /// The reply goes to `channel.write(bytes)`, and a job goes on while `channel.isOpen()`.
  void answer(const std::string& name, const std::string& body, const val& channel) const {
    const auto write = [&](std::string_view bytes) {
      channel.call<void>("write", view_of(bytes));
      return true;
    };
    refusing(channel, [&] {
      if (is_among(name, session_.call_names())) {
        write(session_.call(name, body).bytes);
      } else {
        session_.job(name, body)({[&] { return channel.call<bool>("isOpen"); }, write, false});
      }
    });
  }

  /// Stores an empty file, so that the caller can fill it without a copy in the engine's memory.
  void upload(const std::string& batch, const std::string& name, const val& channel) const {
    refusing(channel, [&] {
      channel.call<void>("write", view_of(session_.upload(batch, name, [](std::ostream&) {}).bytes));
    });
  }

 private:
  /// A failure goes to `channel.refuse(status, message)`.
  void refusing(const val& channel, const std::function<void()>& work) const {
    try {
      with_threads(threads_, work);
    } catch (const std::exception&) {
      const session::Json why = session_.failure(std::current_exception());
      channel.call<void>("refuse", why.at("status").get<int>(), why.at("message").get<std::string>());
    }
  }

  std::atomic<bool> closing_ = false;
  session::Session session_;
  int threads_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(hogback) {
  emscripten::class_<WebSession>("Session")
      .constructor<const std::string&, int>()
      .function("answer", &WebSession::answer)
      .function("upload", &WebSession::upload);
}

}  // namespace hogback::web
