#include "engine/lift/app_entries.h"

#include "engine/api/vocabulary.h"
#include "engine/lift/usage_index.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/lifting.def"

namespace assay::usage {
namespace {

constexpr std::size_t mostAppEntries = 16;

Channel channelOfMain(const File& file)
{
    bool readsStdin = false;
    bool opensFile = false;
    for (const Routine& routine : file.routines) {
        forEachNode(routine.body, [&](const Node& node) {
            readsStdin = readsStdin || (node.syntax == Syntax::Variable && node.text == "stdin") ||
                         (node.syntax == Syntax::Call && node.text == "getchar");
            opensFile = opensFile || (node.syntax == Syntax::Call && node.text.ends_with("open"));
        });
    }
    return readsStdin && !opensFile ? Channel::Stdin : Channel::Argv;
}

std::optional<Channel> channelOf(const Routine& routine, const File& file)
{
    if (routine.name == "main")
        return channelOfMain(file);
    if (!routine.isExternal || routine.parameters.empty() || routine.returns.isPointer() ||
        (!routine.returns.isVoid() && routine.returns.name != "int"))
        return std::nullopt;
    const Node& first = routine.parameters.front();
    const Type& data = file.types.at(static_cast<std::size_t>(first.type));
    const Type& size = file.types.at(static_cast<std::size_t>(routine.parameters.back().type));
    if (!data.isBytePointer() || !data.isConst)
        return std::nullopt;
    if (routine.parameters.size() == 2 && size.isInteger() && size.resolved == "unsigned long")
        return Channel::Buffer;
    if (routine.parameters.size() != 1 || !data.isText())
        return std::nullopt;
    if (speaksOf(first.text.substr(0, first.text.find('@')), Topic::Path))
        return Channel::FileArgument;
    return speaksOf(routine.name, Topic::Parsing) ? std::optional(Channel::CString) : std::nullopt;
}

Plan planForEntry(const Library& library, const Routine& routine, Channel channel)
{
    const ApiFunction* declared = library.api.function(routine.name);
    Plan plan{.name = "app_" + routine.name,
              .producer = "lifted",
              .notes = inWords(text::liftEntryNotes(routine.name)),
              .target = library.target,
              .appEntry = AppEntry{.symbol = routine.name,
                                   .channel = channel,
                                   .header = declared ? declared->function.header : "",
                                   .returnsInt = !routine.returns.isVoid()}};
    return plan;
}

} // namespace

std::vector<Plan> appEntryPlans(const Library& library, const std::vector<File>& files)
{
    std::vector<Plan> plans;
    for (const File& file : files) {
        if (std::ranges::count(library.target.sources, absolutePath(file.path), absolutePath) == 0)
            continue;
        for (const Routine& routine : file.routines) {
            const auto channel = channelOf(routine, file);
            if (!channel || routine.file != file.path)
                continue;
            Plan plan = planForEntry(library, routine, *channel);
            if (!isBlocked(validate(plan)) &&
                std::ranges::count(plans, plan.name, &Plan::name) == 0)
                plans.insert(routine.name == "main" ? plans.begin() : plans.end(), std::move(plan));
        }
    }
    plans.resize(std::min(plans.size(), mostAppEntries));
    return plans;
}

void renameMains(Target& target, const std::vector<File>& files)
{
    const auto renames = [](const std::string& flag) { return flag.starts_with("-Dmain="); };
    for (const File& file : files) {
        const auto source =
            std::ranges::find(target.sources, absolutePath(file.path), absolutePath);
        if (source != target.sources.end() &&
            std::ranges::count(file.routines, "main", &Routine::name) > 0 &&
            std::ranges::none_of(compileFlags(target, *source), renames))
            target.sourceFlags[*source].emplace_back("-Dmain=assay_program_main");
    }
}

} // namespace assay::usage
