#include "session/session.h"

#include <fmt/format.h>

#include "disk/file.h"
#include "export/single_file.h"
#include "session/random_name.h"
#include "session/reading.h"
#include "session/refusal.h"
#include "session/schema.h"

namespace hogback::session {
namespace {

constexpr std::size_t kMaxFetchedBytes = 200'000'000;

Json parse_request(const std::string& body) {
  // Copying JSON recurses, and a request has only a few values.
  return Json::parse(body, [left = 200](int, Json::parse_event_t, const Json&) mutable {
    if (--left < 0) throw InputError("the request has too many parts");
    return true;
  });
}

Reply json_reply(const Json& json) { return {json_text(json), true}; }

template <class Requests>
std::vector<std::string> names_of(const Requests& requests) {
  std::vector<std::string> names;
  names.reserve(requests.size());
  for (const auto& request : requests) names.push_back(request.first);
  return names;
}

}  // namespace

Session::Session(const Options& options, const std::atomic<bool>& closing)
    : closing_(closing), workspace_(options.root, options.home), runs_(workspace_) {
  calls_["schema"] = [this, first = options.first](const Json&) {
    return json_reply(schema(workspace_, first));
  };
  calls_["ping"] = [](const Json&) { return json_reply(Json::object()); };
  calls_["parse"] = [](const Json& request) { return json_reply(reading_of(request.at("text"))); };
  add_file_requests();
  add_run_requests();
  add_rain_requests();
}

void Session::add_file_requests() {
  calls_["list"] = [this](const Json& request) {
    return json_reply(request.contains("beside") ? workspace_.sidecars(request.at("beside"))
                                                 : workspace_.recipes());
  };
  calls_["keep"] = [this](const Json& request) { return json_reply(workspace_.keep(request.at("file"))); };
  calls_["save"] = [this](const Json& request) {
    std::optional<std::string> known;
    if (request.contains("known")) known = request.at("known").get<std::string>();
    workspace_.save(request.at("name"), request.at("text"), known, request.value("replace", false));
    return json_reply(Json::object());
  };
  calls_["read"] = [this](const Json& request) {
    return Reply{read_text(workspace_.find(request.at("file").get<std::string>()), kMaxFetchedBytes), false};
  };
}

void Session::add_run_requests() {
  jobs_["land"] = [this](const Json& request, Job& job) { runs_.land(request, job); };
  jobs_["layer"] = [this](const Json& request, Job& job) { runs_.layer(request, job); };
  jobs_["points"] = [this](const Json& request, Job& job) { runs_.points(request, job); };
  jobs_["close-up"] = [this](const Json& request, Job& job) { runs_.close_up(request, job); };
  jobs_["card"] = [this](const Json& request, Job& job) { runs_.card(request, job); };
  jobs_["export"] = [this](const Json& request, Job& job) { runs_.files(request, job); };
}

void Session::add_rain_requests() {
  jobs_["rain/open"] = [this](const Json& request, Job& job) { runs_.plot(request, job, lab_); };
  calls_["rain/shower"] = [this](const Json& request) {
    Settings settings;
    for (const char* key : {"count", "erosion", "deposition", "evaporation", "inertia"}) {
      if (request.contains(key)) settings[key] = request.at(key).get<double>();
    }
    const Frame frame = lab_.shower(request.at("plot"), settings, request.at("show"));
    return Reply{frame.head() + frame.body(), false};
  };
  calls_["rain/keep"] = [this](const Json& request) {
    const bool lakes = request.value("lakes", false);
    const auto land = lakes ? lab_.lakes(request.at("plot")) : lab_.land(request.at("plot"));
    if (!land) return json_reply(Json());
    const char* name = lakes ? "rained_lakes.tif" : "rained.tif";
    return json_reply(workspace_.store(random_name(), name, [&](const Path& path) {
      std::vector<std::string> notes;
      write_terrain(path, *land, std::nullopt, notes);
    }));
  };
}

std::vector<std::string> Session::call_names() const { return names_of(calls_); }

std::vector<std::string> Session::job_names() const { return names_of(jobs_); }

Reply Session::call(const std::string& name, const std::string& body) const {
  return calls_.at(name)(parse_request(body));
}

PendingJob Session::job(const std::string& name, const std::string& body) const {
  return [this, work = jobs_.at(name), request = parse_request(body)](const Channel& channel) {
    Job running(channel, closing_);
    try {
      running.run([&] { work(request, running); });
    } catch (const Cancelled&) {
      return false;
    } catch (const std::exception&) {
      running.send(Frame(failure(std::current_exception())));
    }
    return true;
  };
}

Reply Session::upload(const std::string& batch, const std::string& name, const Encoder& receive) const {
  return json_reply(workspace_.store(batch, name, [&](const Path& path) { disk_file(path).write(receive); }));
}

Json Session::failure(const std::exception_ptr& thrown) const {
  const auto as = [&](Status status, const std::string& message) {
    return Json{{"type", "error"}, {"status", status}, {"message", workspace_.with_short_names(message)}};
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

}  // namespace hogback::session
