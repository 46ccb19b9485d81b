#include "app/cli/output/help_page.h"

#include "model/message/texts/cli_help.def"

namespace assay::cli {
namespace {

std::string withRepeats(const std::string& word, Repeats repeats)
{
    return repeats == Repeats::Yes ? word + "..." : word;
}

Row flagRow(const Flag& flag)
{
    std::string spelled;
    for (const char letter : flag.names)
        spelled += letter == ',' ? std::string(", ") : std::string(1, letter);
    if (!flag.value.empty())
        spelled += " " + flag.value;
    return {Span(spelled), flag.repeats == Repeats::Yes ? text::helpRepeats(flag.help) : flag.help};
}

} // namespace

Page overviewPage(const std::vector<Verb>& verbs)
{
    Page page;
    page.paragraph(text::helpAbout());
    page.heading(text::helpUsage("assay VERB [ARGUMENT...] [--json]"));
    page.gap();
    std::vector<Row> rows;
    for (const Verb& verb : verbs)
        rows.push_back({{verb.name, Tone::Strong}, verb.summary});
    page.table({{}, {}}, std::move(rows), 2);
    page.gap();
    page.paragraph(text::helpFirstSteps());
    page.paragraph(text::helpExitCodes());
    return page;
}

Page helpPage(const Verb& verb, const Syntax& syntax)
{
    std::string usage = "assay " + verb.name;
    std::vector<Row> rows;
    for (const Operand& operand : syntax.operands) {
        usage += " " + withRepeats(operand.name, operand.repeats);
        rows.push_back({Span(operand.name), operand.help});
    }
    for (const Flag& flag : syntax.flags) {
        if (!flag.help.empty())
            rows.push_back(flagRow(flag));
    }

    Page page;
    page.paragraph(verb.summary);
    page.heading(text::helpUsage(usage + " [FLAG...]"));
    page.gap();
    page.table({{}, {}}, std::move(rows), 2);
    return page;
}

} // namespace assay::cli
