#include "app/cli/verbs/verb.h"
#include "model/message/texts/cli.def"
#include "model/verdict/gate.h"

namespace assay::cli {
namespace {

Json gateJson(Gate gate)
{
    return {{"id", wordFor(gate)},
            {"title", inWords(titleOf(gate))},
            {"purpose", inWords(purposeOf(gate))},
            {"kind", isStatic(gate) ? "static" : "dynamic"}};
}

void addKind(Page& page, const Message& heading, bool statics)
{
    std::vector<Row> rows;
    for (const Gate gate : allOf<Gate>()) {
        if (isStatic(gate) == statics)
            rows.push_back({wordFor(gate), titleOf(gate), purposeOf(gate)});
    }
    page.heading(heading);
    page.table({{}, {}, {}}, std::move(rows), 2);
}

} // namespace

Answer runGates(const Invocation& invocation, const Backends& /*backends*/, const Job& /*job*/)
{
    invocation.parse();
    Page page;
    addKind(page, text::cliStaticKind(), true);
    addKind(page, text::cliDynamicKind(), false);
    return {Exit::Yes, {{"gates", arrayOf(allOf<Gate>(), gateJson)}}, page};
}

} // namespace assay::cli
