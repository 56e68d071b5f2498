#include "server/routes.h"

#include <fmt/format.h>

#include "formats/write.h"
#include "server/page.h"
#include "server/refusal.h"
#include "server/schema.h"

namespace hogback::server {
namespace {

using httplib::Request;
using httplib::Response;

const std::string kBinary = "application/octet-stream";
const std::string kJsonType = "application/json";
constexpr std::size_t kMaxFetchedBytes = 200'000'000;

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

Json request_of(const Request& request) {
  // Copying JSON recurses, and a request has only a few values.
  return Json::parse(request.body, [left = 200](int, Json::parse_event_t, const Json&) mutable {
    if (--left < 0) throw InputError("the request has too many parts");
    return true;
  });
}

void receive(const httplib::ContentReader& reader, const Path& path) {
  FileWriter file(path);
  const bool whole = reader([&](const char* bytes, std::size_t count) {
    file.add({bytes, count});
    return true;
  });
  file.close();
  if (!whole) throw InputError(fmt::format("{} did not arrive whole", path.filename().string()));
}

}  // namespace

Routes::Routes(httplib::Server& http, const Guard& guard, const Workspace& workspace,
               const std::optional<FirstRecipe>& first, const std::atomic<bool>& closing)
    : http_(http), workspace_(workspace), closing_(closing), runs_(workspace) {
  http.set_default_headers(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy",
        "default-src 'self'; img-src data: blob:; font-src data:; frame-ancestors 'none'"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  http.set_pre_routing_handler([this, &guard](const Request& request, Response& response) {
    try {
      guard.check(request);
      return httplib::Server::HandlerResponse::Unhandled;
    } catch (const Refusal&) {
      refuse(request, response, failure(std::current_exception()));
      return httplib::Server::HandlerResponse::Handled;
    }
  });
  http.set_exception_handler(
      [this](const Request& request, Response& response, const std::exception_ptr& thrown) {
        refuse(request, response, failure(thrown));
      });
  add_call("/api/schema", [this, first](const Json&) { return schema(workspace_, first); });
  add_call("/api/ping", [](const Json&) { return Json::object(); });
  add_page(guard.token());
  add_files();
  add_runs();
  add_rain();
}

Json Routes::failure(const std::exception_ptr& thrown) const {
  const auto as = [&](Status status, const std::string& message) {
    return Json{{"type", "error"}, {"status", status}, {"message", workspace_.plain(message)}};
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const Refusal& error) {
    return as(error.status, error.what());
  } catch (const InputError& error) {
    return as(kBadRequest, error.what());
  } catch (const Json::exception& error) {
    return as(kBadRequest, fmt::format("the request is not understood: {}", error.what()));
  } catch (const std::filesystem::filesystem_error& error) {
    return as(error.code() == std::errc::filename_too_long ? kBadRequest : kFault,
              fmt::format("{}: {}", error.path1().string(), error.code().message()));
  } catch (const std::bad_alloc&) {
    return as(kFault, "out of memory; use a smaller size");
  } catch (const std::exception& error) {
    return as(kFault, error.what());
  }
}

void Routes::refuse(const Request& request, Response& response, const Json& why) const {
  response.status = why.at("status");
  response.set_content(why.at("message").get<std::string>(), "text/plain; charset=utf-8");
  // A body that was not read must not be taken for the next request.
  if (request.body.empty() || closing_) response.set_header("Connection", "close");
}

void Routes::add_call(const std::string& path, const std::function<Json(const Json&)>& answer) {
  http_.Post(path, [answer](const Request& request, Response& response) {
    reply(response, json_text(answer(request_of(request))), kJsonType);
  });
}

void Routes::add_job(const std::string& path, const std::function<void(const Json&, Job&)>& work) {
  http_.Post(path, [this, work](const Request& request, Response& response) {
    const auto provide = [this, work, asked = request_of(request)](std::size_t, httplib::DataSink& sink) {
      {
        Job job(sink, closing_);
        try {
          job.run([&] { work(asked, job); });
        } catch (const Cancelled&) {
          return false;
        } catch (const std::exception&) {
          job.send(Frame(failure(std::current_exception())));
        }
      }
      sink.done();
      return true;
    };
    response.set_chunked_content_provider(kBinary, provide);
  });
}

void Routes::add_page(const std::string& token) {
  for (const PageFile& file : page_files()) {
    http_.Get(std::string(file.path), [file, token](const Request&, Response& response) {
      constexpr std::string_view kMark = "{{token}}";
      std::string text(file.text);
      for (std::size_t at = text.find(kMark); at != std::string::npos; at = text.find(kMark, at))
        text.replace(at, kMark.size(), token);
      reply(response, std::move(text), std::string(file.type));
    });
  }
}

void Routes::add_files() {
  add_call("/api/list", [this](const Json&) { return Json(workspace_.recipes()); });
  add_call("/api/keep", [this](const Json& request) { return Json(workspace_.keep(request.at("file"))); });
  add_call("/api/save", [this](const Json& request) {
    std::optional<std::string> known;
    if (request.contains("known")) known = request.at("known").get<std::string>();
    workspace_.save(request.at("name"), request.at("text"), known, request.value("replace", false));
    return Json::object();
  });
  http_.Post("/api/read", [this](const Request& request, Response& response) {
    const Path file = workspace_.find(request_of(request).at("file").get<std::string>());
    reply(response, read_text(file, kMaxFetchedBytes), kBinary);
  });
  http_.Put(std::string(kUploadRoute),
            [this](const Request& request, Response& response, const httplib::ContentReader& reader) {
              if (request.is_multipart_form_data()) throw InputError("an upload is one file, and not a form");
              const std::string name =
                  workspace_.store(request.get_param_value("batch"), request.get_param_value("name"),
                                   [&](const Path& path) { receive(reader, path); });
              reply(response, json_text(name), kJsonType);
            });
}

void Routes::add_runs() {
  add_job("/api/land", [this](const Json& request, Job& job) { runs_.land(request, job); });
  add_job("/api/layer", [this](const Json& request, Job& job) { runs_.layer(request, job); });
  add_job("/api/card", [this](const Json& request, Job& job) { runs_.card(request, job); });
  add_job("/api/export", [this](const Json& request, Job& job) { runs_.files(request, job); });
}

void Routes::add_rain() {
  add_job("/api/rain/open", [this](const Json& request, Job& job) { runs_.plot(request, job, lab_); });
  http_.Post("/api/rain/shower", [this](const Request& request, Response& response) {
    const Json asked = request_of(request);
    Settings settings;
    for (const char* key : {"count", "erosion", "deposition", "evaporation", "inertia"}) {
      if (asked.contains(key)) settings[key] = asked.at(key).get<double>();
    }
    const Frame frame = lab_.shower(asked.at("plot"), settings, asked.at("show"));
    reply(response, frame.head() + frame.body(), kBinary);
  });
  add_call("/api/rain/keep", [this](const Json& request) {
    const Terrain land = lab_.land(request.at("plot"));
    return Json(workspace_.store(random_name(), "rained.tif", [&](const Path& path) {
      std::vector<std::string> notes;
      write_terrain(path, land, std::nullopt, notes);
    }));
  });
}

}  // namespace hogback::server
