#include "backends/emitters/c/app_entry.h"

#include "backends/emitters/c/refusals.h"
#include "backends/emitters/source/escaping.h"
#include "model/message/texts/emit.def"

#include <fmt/format.h>

namespace assay::source {
namespace {

constexpr std::string_view inputMark = "@INPUT@";

std::string symbolOf(const Plan& plan)
{
    constexpr std::string_view renaming = "-Dmain=";
    if (plan.appEntry->symbol != "main")
        return plan.appEntry->symbol;
    std::vector<std::string> flags = plan.target.cflags;
    for (const auto& [source, own] : plan.target.sourceFlags)
        flags.insert(flags.end(), own.begin(), own.end());
    const auto flag =
        std::ranges::find_if(flags, [&](const auto& each) { return each.starts_with(renaming); });
    require(flag != flags.end(), text::emitEntryIsMain(), {});
    return flag->substr(renaming.size());
}

std::vector<std::string> commandLineOf(const Plan& plan)
{
    if (!plan.appEntry->argv.empty())
        return plan.appEntry->argv;
    if (plan.appEntry->channel == Channel::Stdin)
        return {plan.target.name};
    return {plan.target.name, std::string(inputMark)};
}

// A writable copy of one word of the command line, with the file's path in place of each mark.
Block wordNamed(const std::string& name, std::string_view word)
{
    std::string pattern;
    std::string paths;
    std::size_t marks = 0;
    for (std::size_t at = 0; at < word.size(); ++at) {
        if (word.substr(at).starts_with(inputMark)) {
            pattern += "%s";
            paths += ", fuzz_path";
            at += inputMark.size() - 1;
            ++marks;
        } else {
            pattern.append(word[at] == '%' ? 2 : 1, word[at]);
        }
    }
    if (marks == 0)
        return {simple(fmt::format("char {}[] = {}", name, stringLiteral(word)))};
    return {simple(fmt::format("char {}[{}sizeof(fuzz_path) + {}]", name,
                               marks > 1 ? std::to_string(marks) + " * " : "", word.size())),
            simple(fmt::format("snprintf({0}, sizeof({0}), {1}{2})", name, stringLiteral(pattern),
                               paths))};
}

Block commandLine(const Plan& plan, Variables& variables)
{
    Block block;
    std::vector<std::string> names;
    for (const std::string& word : commandLineOf(plan)) {
        names.push_back(variables.freshName("word" + std::to_string(names.size())));
        append(block, wordNamed(names.back(), word));
    }
    names.emplace_back("NULL");
    block.push_back(table("char *argv[]", std::move(names)));
    block.push_back(simple("optind = 1")); // getopt would go on from the last run
    return block;
}

} // namespace

Plan withEntryAsCall(Plan plan)
{
    const AppEntry& entry = *plan.appEntry;
    Function function{.symbol = symbolOf(plan),
                      .header = entry.header,
                      .returns = typeFromSpelling(entry.returnsInt ? "int" : "void")};
    Call call{.function = function.symbol};
    const auto pass = [&](const char* type, const char* name, Value value) {
        function.parameters.push_back({name, typeFromSpelling(type)});
        call.arguments.push_back({name, std::move(value)});
    };

    plan.slices.clear();
    if (entry.channel == Channel::Buffer) {
        plan.slices = {{.id = "input", .remainder = true}};
        const bool isUnknown = !entry.header.empty() && plan.target.language == Language::C;
        pass(isUnknown ? "void *" : "const uint8_t *", "data", value::Input{"input"});
        if (isUnknown) // it may want any kind of pointer, so the cast is needed
            function.parameters.back().type.base = BaseType::Unknown;
        pass("size_t", "size", value::LengthOf{"input"});
    } else if (entry.channel == Channel::CString) {
        plan.slices = {{.id = "text", .kind = SliceKind::CString, .remainder = true}};
        pass("const char *", "text", value::Input{"text"});
    } else if (entry.channel == Channel::FileArgument) {
        pass("const char *", "path", value::Constant{"fuzz_path"});
    } else {
        pass("int", "argc", value::Number{std::to_string(commandLineOf(plan).size())});
        pass("char **", "argv", value::Constant{"argv"});
    }

    plan.resources.clear();
    plan.scratch.clear();
    plan.stubs.clear();
    plan.functions = {{function.symbol, function}};
    plan.body = {{entry.symbol, std::move(call)}};
    plan.knobs.minLength = plan.knobs.maxLength = 0;
    if (entry.header.empty())
        plan.target.publicHeaders.clear();
    return plan;
}

std::string prototypeOf(const Plan& plan)
{
    const Function& function = plan.functions.begin()->second;
    // A header seldom declares main, and declaring it again does no harm.
    const bool isNeeded = function.header.empty() || plan.appEntry->symbol == "main";
    return isNeeded ? signatureOf(function) : "";
}

Block aroundEntry(const Plan& plan, Variables& variables, Block call)
{
    const Channel channel = plan.appEntry->channel;
    if (channel == Channel::Buffer || channel == Channel::CString)
        return call;
    Block block{simple(fmt::format("fuzz_write_file({}, {})", variables.data(), variables.size()))};
    if (channel == Channel::Stdin)
        block.push_back(ifThen("!freopen(fuzz_path, \"rb\", stdin)", {simple("abort()")}));
    if (channel != Channel::FileArgument)
        append(block, commandLine(plan, variables));
    append(block, std::move(call));
    block.push_back(simple("remove(fuzz_path)"));
    return block;
}

} // namespace assay::source
