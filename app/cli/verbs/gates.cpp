#include "app/cli/verbs/verb.h"
#include "engine/jvm/gate_meanings.h"
#include "model/message/texts/cli.def"
#include "model/message/texts/jvm_gates.def"
#include "model/verdict/gate.h"

namespace assay::cli {
namespace {

Json gateJson(Gate gate)
{
    const Message purposeOnJvm = jvmPurposeOf(gate).value_or(purposeOf(gate));
    return {{"id", wordFor(gate)},
            {"title", inWords(titleOf(gate))},
            {"purpose", inWords(purposeOf(gate))},
            {"jvm_purpose", inWords(purposeOnJvm)},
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

Json explainedCodeJson(const ExplainedCode& each)
{
    return {{"code", each.code}, {"meaning", inWords(each.meaning)}, {"fix", inWords(each.fix)}};
}

void addJvmMeanings(Page& page)
{
    std::vector<Row> gates;
    for (const Gate gate : allOf<Gate>()) {
        if (const std::optional<Message> purpose = jvmPurposeOf(gate))
            gates.push_back({wordFor(gate), titleOf(gate), *purpose});
    }
    page.heading(text::jvmGatesHeading());
    page.table({{}, {}, {}}, std::move(gates), 2);

    std::vector<Row> codes;
    for (const auto& [code, meaning, fix] : jvmCodes())
        codes.push_back({code, text::codeExplained(meaning, fix)});
    page.heading(text::jvmCodesHeading());
    page.table({{}, {}}, std::move(codes), 2);
}

} // namespace

Answer runGates(const Invocation& invocation, const Backends& /*backends*/, const Job& /*job*/)
{
    invocation.parse();
    Page page;
    addKind(page, text::cliStaticKind(), true);
    addKind(page, text::cliDynamicKind(), false);
    addJvmMeanings(page);
    return {Exit::Yes,
            {{"gates", arrayOf(allOf<Gate>(), gateJson)},
             {"jvm_codes", arrayOf(jvmCodes(), explainedCodeJson)}},
            page};
}

} // namespace assay::cli
