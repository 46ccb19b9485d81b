#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/draw/dot_export.h"
#include "engine/static_gates/static_gates.h"

#include "model/message/texts/graph.def"

namespace assay::cli {

Answer runGraph(const Invocation& invocation, const Backends& /*backends*/, const Job& /*job*/)
{
    Path file;
    Path output;
    invocation.parse(
        {{planOperand(file)}, {{"--output", "FILE", text::helpGraphOutput(), into(output)}}});
    const Plan plan = readPlanOperand(invocation, file);
    const std::string dot = dotOf(plan, validate(plan));

    Answer answer{Exit::Yes, {{"dot", dot}, {"file", nullptr}}};
    if (output.empty()) {
        answer.page.quote(dot, 0, SIZE_MAX);
    } else {
        writeFile(output, dot);
        answer.json["file"] = pathJson(output);
        answer.page.paragraph(text::graphWritten(output));
    }
    return answer;
}

} // namespace assay::cli
