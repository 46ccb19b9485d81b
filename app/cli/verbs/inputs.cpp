#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/project/file_name.h"
#include "engine/project/project.h"
#include "engine/seeds/lexicon.h"
#include "engine/seeds/starting_inputs.h"
#include "model/message/texts/fuzzers.def"

namespace assay::cli {
namespace {

constexpr std::size_t shownRows = 20;
constexpr std::size_t shownBytes = 48;

struct Changes {
    Words seeds;
    Words entries;
    Words dictionaries;
    Words removals;
};

Target targetOf(const Invocation& invocation, const Path& subject, const Path& project,
                const Backends& backends)
{
    std::error_code ignored;
    if (subject.empty() || std::filesystem::is_regular_file(subject, ignored))
        return readPlanOperand(invocation, subject).target;
    if (isThere(project / projectFileName)) {
        for (const StoredTarget& stored :
             backends.openProject(project, OpenMode::Existing)->targets()) {
            if (stored.target.name == subject.string())
                return stored.target;
        }
    }
    throw Error(ErrorKind::BadInput, text::inputsTargetUnknown(subject, project));
}

// How many were added, and how many removed.
std::pair<std::size_t, std::size_t> applyChanges(const Changes& changes, const AddedInputs& store)
{
    Words entries;
    std::ranges::transform(changes.entries, std::back_inserter(entries), unescapedEntry);
    for (const std::string& file : changes.dictionaries)
        std::ranges::move(readDictionary(file), std::back_inserter(entries));
    const std::vector<Path> seeds(changes.seeds.begin(), changes.seeds.end());
    const std::size_t added = store.addSeedFiles(seeds) + store.addEntries(entries);
    return {added, store.remove(changes.removals)};
}

Json inputJson(const StartingInput& input)
{
    return {{"id", input.id()},
            {"origin", wordFor(input.origin)},
            {"size", input.bytes.size()},
            {"text", escapedEntry(std::string_view(input.bytes).substr(0, maxEntryBytes))}};
}

void addList(Page& page, const Message& title, const std::vector<StartingInput>& inputs, bool whole)
{
    const std::size_t shown = whole ? inputs.size() : std::min(inputs.size(), shownRows);
    std::vector<Row> rows;
    for (const StartingInput& input : std::span(inputs).first(shown)) {
        rows.push_back({Span(input.id(), Tone::Faint), Span(wordFor(input.origin)),
                        Span(std::to_string(input.bytes.size())),
                        Span(escapedEntry(std::string_view(input.bytes).substr(0, shownBytes)))});
    }
    page.heading(title);
    if (!rows.empty())
        page.table({{text::inputsColumnId()},
                    {text::inputsColumnOrigin()},
                    {text::inputsColumnBytes(), Align::Right},
                    {text::inputsColumnContent()}},
                   std::move(rows), 2);
    page.noteCut(inputs.size(), shown, 2);
}

Answer showOne(const StartingInputs& inputs, const std::string& id)
{
    for (const auto* list : {&inputs.seeds, &inputs.entries}) {
        const auto found = std::ranges::find(*list, id, &StartingInput::id);
        if (found == list->end())
            continue;
        Answer answer{.json = inputJson(*found)};
        answer.json["text"] = escapedEntry(found->bytes);
        answer.page.paragraph(Span(escapedEntry(found->bytes)));
        return answer;
    }
    throw Error(ErrorKind::BadInput, text::inputsIdUnknown(id));
}

} // namespace

Answer runInputs(const Invocation& invocation, const Backends& backends, const Job& /*job*/)
{
    Path subject;
    Changes changes;
    std::string shownId;
    const RunOptions options = invocation.parse(
        {{{"PLAN|NAME", text::helpInputsSubject(), into(subject)}},
         {{"--add-seed", "FILE|DIR", text::helpAddSeed(), into(changes.seeds), Repeats::Yes},
          {"--add-entry", "TEXT", text::helpAddEntry(), into(changes.entries), Repeats::Yes},
          {"--add-dictionary", "FILE", text::helpAddDictionary(), into(changes.dictionaries),
           Repeats::Yes},
          {"--remove", "ID", text::helpRemoveInput(), into(changes.removals), Repeats::Yes},
          {"--show", "ID", text::helpShowInput(), into(shownId)}}});
    const Target target = targetOf(invocation, subject, options.project, backends);
    const auto [added, removed] = applyChanges(changes, AddedInputs(options.project, target.name));
    const StartingInputs inputs = startingInputs(target, options.project);
    if (!shownId.empty())
        return showOne(inputs, shownId);

    Page page;
    if (added + removed > 0)
        page.paragraph({text::inputsChanged(added, removed), Tone::Good});
    addList(page, text::inputsSeedsHeading(inputs.seeds.size()), inputs.seeds,
            invocation.isVerbose());
    addList(page, text::inputsEntriesHeading(inputs.entries.size()), inputs.entries,
            invocation.isVerbose());
    return {Exit::Yes,
            {{"target", target.name},
             {"added", added},
             {"removed", removed},
             {"seeds", arrayOf(inputs.seeds, inputJson)},
             {"entries", arrayOf(inputs.entries, inputJson)}},
            page};
}

} // namespace assay::cli
