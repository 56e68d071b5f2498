#include "server/routes.h"

#include <fmt/format.h>

#include "server/page.h"
#include "session/refusal.h"

namespace hogback::server {
namespace {

using httplib::Request;
using httplib::Response;
using session::Session;

const std::string kBinary = "application/octet-stream";

/// Through a provider, because the library would spend far longer compressing a plain body than sending it.
void reply(Response& response, std::string bytes, const std::string& type) {
  if (bytes.empty()) return response.set_content("", type);
  const auto held = std::make_shared<const std::string>(std::move(bytes));
  response.set_content_provider(held->size(), type,
                                [held](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                  return offset <= held->size() && length <= held->size() - offset &&
                                         sink.write(held->data() + offset, length);
                                });
}

void reply(Response& response, session::Reply answer) {
  reply(response, std::move(answer.bytes), answer.is_json ? "application/json" : kBinary);
}

void stream(Response& response, const session::PendingJob& job) {
  response.set_chunked_content_provider(kBinary, [job](std::size_t, httplib::DataSink& sink) {
    const auto write = [&](std::string_view bytes) {
      return bytes.empty() || sink.write(bytes.data(), bytes.size());  // an empty chunk would end the reply
    };
    if (!job({sink.is_writable, write})) return false;
    sink.done();
    return true;
  });
}

void add_refusals(httplib::Server& http, const Guard& guard, const Session& session,
                  const std::atomic<bool>& closing) {
  const auto refuse = [&session, &closing](const Request& request, Response& response,
                                           const std::exception_ptr& thrown) {
    const session::Json why = session.failure(thrown);
    response.status = why.at("status");
    response.set_content(why.at("message").get<std::string>(), "text/plain; charset=utf-8");
    // A body that was not read must not be taken for the next request.
    if (request.body.empty() || closing) response.set_header("Connection", "close");
  };
  http.set_exception_handler(refuse);
  http.set_pre_routing_handler([&guard, refuse](const Request& request, Response& response) {
    try {
      guard.check(request);
      return httplib::Server::HandlerResponse::Unhandled;
    } catch (const session::Refusal&) {
      refuse(request, response, std::current_exception());
      return httplib::Server::HandlerResponse::Handled;
    }
  });
}

void add_page(httplib::Server& http, const std::string& token) {
  for (const PageFile& file : page_files()) {
    http.Get(std::string(file.path), [file, token](const Request&, Response& response) {
      constexpr std::string_view kMark = "{{token}}";
      std::string text(file.text);
      for (std::size_t at = text.find(kMark); at != std::string::npos; at = text.find(kMark, at))
        text.replace(at, kMark.size(), token);
      reply(response, std::move(text), std::string(file.type));
    });
  }
}

void add_upload(httplib::Server& http, const Session& session) {
  http.Put(std::string(kUploadRoute),
           [&session](const Request& request, Response& response, const httplib::ContentReader& reader) {
             if (request.is_multipart_form_data()) throw InputError("an upload is one file, and not a form");
             const std::string name = request.get_param_value("name");
             const auto receive = [&](std::ostream& out) {
               const bool whole = reader([&](const char* bytes, std::size_t count) {
                 out << std::string_view(bytes, count);
                 return true;
               });
               if (!whole) throw InputError(fmt::format("{} did not arrive whole", name));
             };
             reply(response, session.upload(request.get_param_value("batch"), name, receive));
           });
}

}  // namespace

void add_routes(httplib::Server& http, const Guard& guard, const Session& session,
                const std::atomic<bool>& closing) {
  http.set_default_headers(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy",
        "default-src 'self'; img-src data: blob:; font-src data:; frame-ancestors 'none'"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  add_refusals(http, guard, session, closing);
  add_page(http, guard.token());
  add_upload(http, session);
  for (const std::string& name : session.call_names()) {
    http.Post("/api/" + name, [&session, name](const Request& request, Response& response) {
      reply(response, session.call(name, request.body));
    });
  }
  for (const std::string& name : session.job_names()) {
    http.Post("/api/" + name, [&session, name](const Request& request, Response& response) {
      stream(response, session.job(name, request.body));
    });
  }
}

}  // namespace hogback::server
