#include "backends/emitters/c/harness.h"

#include "backends/emitters/c/app_entry.h"
#include "backends/emitters/c/attempts.h"
#include "backends/emitters/c/cleanup.h"
#include "backends/emitters/c/refusals.h"
#include "backends/emitters/c/runtime.h"
#include "backends/emitters/c/slices.h"
#include "backends/emitters/c/steps.h"
#include "backends/emitters/c/stubs.h"
#include "backends/emitters/c/uncut_slices.h"
#include "backends/emitters/source/dead_stores.h"
#include "backends/emitters/source/line_wrap.h"
#include "engine/emit/slicing.h"

#include <fmt/format.h>
#include <ranges>

namespace assay::source {
namespace {

// Adds to `used` what the setups read. Raw code expects them all to have run before the first step.
void placeSetups(Block& steps, const Variables& variables, Words& used)
{
    for (const Local& local : std::views::reverse(variables.locals())) {
        if (local.setup.empty() || !used.contains(local.name))
            continue;
        used.merge(readsOf(local.setup));
        if (variables.servesRawCode())
            steps.insert(steps.begin(), local.setup.begin(), local.setup.end());
        else
            placeSetup(steps, local);
    }
}

Block openingOf(const Plan& plan, const Variables& variables, Block prologue)
{
    const Knobs& knobs = plan.knobs;
    const std::uint64_t needed = bytesNeededBySlices(plan);
    if (prologue.empty())
        return dropUnlessSized(std::max(knobs.minLength, needed), knobs.maxLength, variables);
    Block block = dropUnlessSized(knobs.minLength, knobs.maxLength, variables);
    append(block, std::move(prologue));
    append(block, dropUnlessSized(needed > knobs.minLength ? needed : 0, 0, variables));
    return block;
}

// Raw code may jump past a store, so each variable that is read anywhere is live throughout it.
void keepAliveForRawCode(Block& function, const Words& used)
{
    forEachStatement(function, [&](Statement& each) {
        const auto jumps = [&](const char* word) { return each.reads.contains(word); };
        if (each.form == Form::Raw &&
            std::ranges::any_of(std::array{"break", "continue", "goto"}, jumps))
            each.reads.insert(used.begin(), used.end());
    });
}

// The parts of the plan that are the parameters themselves.
std::vector<Place> placesOfParameters(const Plan& plan, const Variables& variables)
{
    std::vector<Place> places;
    for (const Slice& slice : plan.slices) {
        if (variables.slice(slice.id).text == variables.data())
            places.push_back({PlaceKind::Slice, slice.id});
    }
    return places;
}

// So that nothing in the plan vanishes without a word.
Block noteOnUnused(const Plan& plan, const Variables& variables, Block& function)
{
    const std::vector<Place> parameters = placesOfParameters(plan, variables);
    std::set<Place> written(parameters.begin(), parameters.end());
    for (const Slice& slice : plan.slices) { // these are written where they are used
        if (!isCutFromFront(slice) && !isDrawnInOrder(slice))
            written.insert({PlaceKind::Slice, slice.id});
    }
    forEachStatement(function, [&](const Statement& each) {
        written.insert(each.places.begin(), each.places.end());
    });

    Statement note = statement(Form::Comment, "In the plan, but in need of no variable:");
    const auto mention = [&](PlaceKind kind, const auto& parts) {
        for (const auto& part : parts) {
            if (written.contains({kind, part.id}))
                continue;
            note.text += (note.places.empty() ? " " : ", ") + part.id;
            note.places.push_back({kind, part.id});
        }
    };
    mention(PlaceKind::Slice, plan.slices);
    mention(PlaceKind::Resource, plan.resources);
    mention(PlaceKind::Scratch, plan.scratch);
    note.text += ".";
    return note.places.empty() ? Block() : Block{note};
}

Block bodyOf(const Plan& plan, Variables& variables, Rendering rendering)
{
    setStartingValues(plan, variables);
    setUncutSlices(plan, variables);
    Block steps = rewindStubs(plan, variables);
    append(steps, writeSteps(plan, variables, rendering));
    if (plan.appEntry)
        steps = aroundEntry(plan, variables, std::move(steps));
    append(steps, rawBlocksAt(plan, RawPosition::Epilogue));
    Block prologue = rawBlocksAt(plan, RawPosition::Prologue);
    Words used = readsOf(steps);
    used.merge(readsOf(prologue));
    placeSetups(steps, variables, used);
    Acquisition memory = cutSlices(plan, variables, used);
    acquireScratch(plan, variables, used, memory);

    Block function = openingOf(plan, variables, std::move(prologue));
    append(function, startOfRuntime(used, variables.data(), variables.size()));
    append(function, std::move(memory.block));
    function.push_back(statement(Form::Blank));
    append(function, std::move(steps));
    addCleanup(function, plan, variables, used, memory.freed);
    keepAliveForRawCode(function, used);
    removeDeadStores(function);

    Words mentioned = readsOf(function);
    forEachStatement(function, [&](const Statement& each) { mentioned.insert(each.variable); });
    for (const Local& local : variables.locals()) {
        if (mentioned.contains(local.name))
            declare(function, local);
    }
    pinAcrossJumps(function, variables);
    return function;
}

void writeHeading(const Plan& plan, SourceWriter& out)
{
    out.comment(fmt::format("libFuzzer harness for {}, from the plan {}. {}", plan.target.name,
                            plan.name, plan.notes));
    out.blankLine();
    out.comment("Written by Assay. This file is yours, to edit and license as you wish.");
    out.blankLine();
}

// A function from bytes to bytes does little on the short inputs that a fuzzer starts with.
bool needsLongInputs(const Plan& plan)
{
    const Step* entry = plan.entryCall();
    return entry != nullptr && plan.target.seedDirs.empty() &&
           std::ranges::any_of(allSteps(plan.body),
                               [](const Step* step) { return isOptional(*step); }) &&
           plan.function(entry->call()->function)->contract.first<claim::Capacity>() != nullptr;
}

SourceWriter writeSource(const Plan& plan, Rendering rendering)
{
    requireExpressible(plan);
    Variables variables(plan);
    Block body = bodyOf(plan, variables, rendering);
    Words used = readsOf(body);
    Block function = noteOnUnused(plan, variables, body);
    for (const std::string& parameter : {variables.data(), variables.size()}) {
        if (!used.contains(parameter))
            function.push_back(simple("(void)" + parameter));
    }
    append(function, std::move(body));

    const std::vector<StubFunction> stubs = stubFunctions(plan, variables);
    for (const StubFunction& stub : stubs)
        used.merge(readsOf(stub.body));
    if (std::ranges::count(plan.resources, Storage::Object, &Resource::storage) > 0)
        used.insert("std");
    if (needsLongInputs(plan))
        used.insert("LLVMFuzzerCustomMutator");

    SourceWriter out;
    writeHeading(plan, out);
    writeIncludes(plan, used, out);
    if (const std::string prototype = plan.appEntry ? prototypeOf(plan) : ""; !prototype.empty())
        out.verbatim(wrapped(prototype, ";", 0));
    out.blankLine();
    writeRuntime(plan, used, out);
    writeStubs(stubs, out);
    out.function(fmt::format("{}int LLVMFuzzerTestOneInput(const uint8_t *{}, size_t {})",
                             variables.isCxx() ? "extern \"C\" " : "", variables.data(),
                             variables.size()),
                 placesOfParameters(plan, variables), function);
    return out;
}

} // namespace

SourceWriter writeHarness(const Plan& plan, Rendering rendering)
{
    return plan.appEntry ? writeSource(withEntryAsCall(plan), rendering)
                         : writeSource(plan, rendering);
}

} // namespace assay::source
