#include "backends/toolchain/symbols.h"

#include "engine/run/lines.h"
#include "model/message/texts/build.def"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace assay {
namespace {

// POSIX's form: `name type address size`, the last two in hexadecimal and perhaps absent.
Symbol symbolIn(std::string_view line)
{
    const std::string_view type = textAfter(line, " ").value_or("U");
    const std::string_view address = textAfter(type, " ").value_or("");
    Symbol symbol{std::string(line.substr(0, line.find(' ')))};
    if (type.find_first_of("Uvw") != 0) {
        symbol.address = numberAfter(address, "", 16);
        symbol.size = numberAfter(address, " ", 16).value_or(0);
    }
    return symbol;
}

std::vector<Frame> framesIn(std::string_view line)
{
    const auto answer = nlohmann::json::parse(line, nullptr, false);
    std::vector<Frame> frames;
    if (!answer.contains("Symbol"))
        return frames;
    for (const nlohmann::json& each : answer["Symbol"]) {
        Frame frame{each.value("FunctionName", "")};
        // The line is 0 where the optimiser merged two; the file is still right if debug
        // information gave it, and only then is it absolute.
        const SourceLocation location{each.value("FileName", ""), each.value("Line", 0)};
        if (location.line > 0 || location.file.starts_with('/'))
            frame.location = {Path(location.file).lexically_normal(), location.line};
        if (!frame.function.empty())
            frames.push_back(std::move(frame));
    }
    return frames;
}

std::string outputOf(const Command& command, const std::stop_token& stop)
{
    return runTool(command, ErrorKind::CannotRun, text::toolFailed(command.arguments.front()), stop)
        .output;
}

// With no server named, it fetches no debug information from the network.
Command symbolizerOf(const LlvmTools& tools, const std::string& module)
{
    return {.arguments = {tools.symbolizer.require(), "--output-style=JSON", "--obj=" + module},
            .environment = {{"DEBUGINFOD_URLS", ""}, {"LLVM_SYMBOLIZER_OPTS", ""}}};
}

} // namespace

std::vector<Symbol> listSymbols(const LlvmTools& tools, const Path& file,
                                const std::stop_token& stop)
{
    const std::string listing =
        outputOf({.arguments = {tools.symbolLister.require(), "-P", "-n", file}}, stop);
    std::vector<Symbol> symbols;
    for (const std::string_view line : linesOf(listing))
        symbols.push_back(symbolIn(line));
    return symbols;
}

std::vector<std::vector<Symbol>> listMembersSymbols(const LlvmTools& tools, const Path& archive,
                                                    const std::stop_token& stop)
{
    const std::string listing =
        outputOf({.arguments = {tools.symbolLister.require(), "-P", archive}}, stop);
    std::vector<std::vector<Symbol>> members;
    for (const std::string_view line : linesOf(listing)) {
        if (line.ends_with(':'))
            members.emplace_back();
        else if (!line.empty() && !members.empty())
            members.back().push_back(symbolIn(line));
    }
    return members;
}

std::vector<std::vector<Frame>> lookUpFrames(const LlvmTools& tools,
                                             const std::vector<CodeAddress>& addresses,
                                             const std::stop_token& stop)
{
    std::map<std::string, std::vector<std::size_t>> indicesByModule;
    for (std::size_t index = 0; index < addresses.size(); ++index)
        indicesByModule[addresses[index].module].push_back(index);

    // One run a module, because the symbolizer's input has no way to quote every path.
    std::vector<std::vector<Frame>> frames(addresses.size());
    for (const auto& [module, indices] : indicesByModule) {
        if (std::error_code ignored; !std::filesystem::exists(module, ignored))
            continue;
        Command command = symbolizerOf(tools, module);
        for (const std::size_t index : indices)
            command.standardInput += fmt::format("{:#x}\n", addresses[index].offset);
        const std::string output = outputOf(command, stop);
        const std::vector<std::string_view> answers = linesOf(output);
        for (std::size_t at = 0; at < std::min(answers.size(), indices.size()); ++at)
            frames[indices[at]] = framesIn(answers[at]);
    }
    return frames;
}

} // namespace assay
