// test-lift and app-lift.
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/emit/emitter.h"
#include "engine/lift/lift_request.h"
#include "model/format/plan_file.h"
#include "model/message/texts/cli.def"
#include "model/message/texts/lifting.def"

#include <fmt/format.h>

namespace assay::cli {
namespace {

void parseLift(const Invocation& invocation, Syntax syntax, LiftRequest& request)
{
    syntax.add(
        {{"--header", "FILE", text::helpLiftHeader(), into(request.target.headers), Repeats::Yes}});
    syntax.add(targetFlags(request.target));
    request.options = invocation.parse(syntax);
    if (request.target.headers.empty() && request.target.projectFolder.empty())
        throw Error(ErrorKind::BadInput, text::liftNeedsHeader());
}

Answer liftedAnswer(const Lifted& lifted, const Message& ifNone, const Path& folder,
                    const Backends& backends)
{
    Page page;
    if (lifted.plans.empty()) {
        page.paragraph(ifNone);
        return {Exit::No, {{"plan", nullptr}, {"reason", inWords(ifNone)}}, page};
    }
    const Plan& plan = lifted.plans.front();
    std::vector<Path> files = writeEmitted(emitPlan(plan, backends), folder);
    files.push_back(absolutePath(folder / "plan.json"));
    writeFile(files.back(), planToJson(plan));

    std::vector<std::string> others;
    for (const Plan& other : lifted.plans) {
        if (other.appEntry && &other != &plan)
            others.push_back(other.appEntry->symbol);
    }
    page.heading(text::liftHeading(plan.name));
    for (const Path& written : files)
        page.paragraph({written.string()}, 2);
    if (!lifted.dropped.empty())
        page.paragraph(text::liftDropped(fmt::format("{}", fmt::join(lifted.dropped, ", "))));
    if (!others.empty())
        page.paragraph(text::liftOthers(fmt::format("{}", fmt::join(others, ", "))));
    return {Exit::Yes,
            {{"plan", pathJson(files.back())},
             {"harness", pathJson(files.front())},
             {"dropped", lifted.dropped},
             {"others", others}},
            page};
}

} // namespace

Answer runTestLift(const Invocation& invocation, const Backends& backends, const Job& job)
{
    LiftRequest request;
    parseLift(invocation,
              {{{"FILE", text::helpLiftFile(), into(request.file)},
                {"FUNCTION", text::helpLiftFunction(), into(request.routine)}},
               {{"--seam-api", "SYMBOL", text::helpLiftSeam(), into(request.only)}}},
              request);
    if (request.routine.empty())
        throw invocation.missing(request.file.empty() ? "FILE" : "FUNCTION");
    return liftedAnswer(liftTest(request, backends, job), text::liftNothingInTest(request.routine),
                        request.options.project, backends);
}

Answer runAppLift(const Invocation& invocation, const Backends& backends, const Job& job)
{
    LiftRequest request;
    const auto takeChannel = [&](const std::string& word) {
        request.channel = fromWord<Channel>(word);
        if (!request.channel)
            throw Error(ErrorKind::BadInput, text::liftBadChannel(word));
    };
    parseLift(invocation,
              {{},
               {{"--only", "SYMBOL", text::helpLiftOnly(), into(request.only)},
                {"--channel", "NAME", text::helpLiftChannel(), takeChannel},
                {"--sequence", "", text::helpLiftSequence(), into(request.wantsSequence)}}},
              request);
    return liftedAnswer(liftProgram(request, backends, job),
                        request.wantsSequence ? text::liftNothingInTest("main")
                                              : text::liftNothingInProgram(),
                        request.options.project, backends);
}

} // namespace assay::cli
