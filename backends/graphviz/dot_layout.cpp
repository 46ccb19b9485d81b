#include "backends/graphviz/dot_layout.h"

#include "backends/graphviz/request_text.h"
#include "backends/process/process.h"
#include "model/message/error.h"
#include "model/message/texts/graph.def"

#include <nlohmann/json.hpp>

namespace assay {
namespace {

constexpr Seconds timeLimit{20};

std::vector<Point> cornersFrom(const nlohmann::json& centres, const std::vector<Size>& boxes)
{
    std::vector<Point> corners;
    for (const Size& size : boxes) {
        const nlohmann::json& centre = centres.at(std::to_string(corners.size()));
        corners.push_back({centre.at(0).get<double>() - size.width / 2,
                           -centre.at(1).get<double>() - size.height / 2});
    }
    return corners;
}

Message causeOf(const RunResult& run)
{
    if (run.ending == Ending::TimedOut)
        return text::layoutTimedOut(static_cast<int>(timeLimit.count()));
    if (run.ending == Ending::Signalled)
        return text::layoutCrashed(run.code);
    return run.succeeded() ? text::layoutGarbled() : text::layoutExited(run.code);
}

} // namespace

std::vector<Point> DotLayout::place(const LayoutRequest& request, const std::stop_token& stop) const
{
    if (request.boxes.empty())
        return {};
    const Path program = m_program ? *m_program : companionProgram("assay-layout");
    const Command command{.arguments = {program.string()},
                          .standardInput = dotTextOf(request),
                          .limits = {.time = timeLimit}};
    const RunResult run = runProcess(command, stop);
    const Error failure(ErrorKind::CannotRun, text::layoutFailed(program, causeOf(run)),
                        {command.arguments, run.errors});
    if (!run.succeeded())
        throw Error(failure);
    try {
        return cornersFrom(nlohmann::json::parse(run.output), request.boxes);
    } catch (const nlohmann::json::exception&) {
        throw Error(failure);
    }
}

} // namespace assay
