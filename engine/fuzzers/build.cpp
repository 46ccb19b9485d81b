#include "engine/fuzzers/build.h"

#include "engine/binary_library/binary_modules.h"
#include "engine/build/toolchain.h"
#include "engine/fuzzers/language_fit.h"
#include "engine/run/lines.h"
#include "model/message/texts/binary_library.def"
#include "model/message/texts/desktop_runs.def"
#include "model/message/texts/fuzzers.def"

#include <algorithm>

namespace assay {
namespace {

constexpr std::string_view harnessMutator = "LLVMFuzzerCustomMutator";
constexpr std::string_view attachedMutator = "assay_attached_mutator";
constexpr std::string_view fixUp = "assay_fix_up";

// Of the mutator that an emitted harness has only to get long inputs from libFuzzer.
constexpr std::string_view signOfIdleMutator = "has a mutator. This one is libFuzzer's own.";

bool defines(const std::vector<Symbol>& symbols, std::string_view name)
{
    return std::ranges::any_of(
        symbols, [&](const Symbol& symbol) { return symbol.name == name && symbol.address; });
}

void addFilled(std::vector<std::string>& flags, const std::vector<std::string>& more,
               const FuzzerDefinition& definition)
{
    const PlaceholderValues paths = pathsOf(definition.needs);
    for (const std::string& flag : more)
        flags.push_back(filledIn(flag, paths).value_or(flag));
}

std::optional<Message> whyNoComparisons(const FuzzerDefinition& definition,
                                        const CampaignFuzzer& variant, const Target& target)
{
    if (!definition.comparisons)
        return text::comparisonsNotDefined(definition.title);
    const auto off = std::ranges::find_first_of(variant.arguments, definition.comparisonsOffWith);
    if (off != variant.arguments.end())
        return text::comparisonsSwitchedOff(*off);
    if (definition.instrumentsAsItRuns() || definition.isForJvm)
        return std::nullopt;
    if (isBinaryLibrary(target))
        return text::comparisonsOfBinary(target.name);
    if (target.sources.empty() && !target.linkLibs.empty())
        return text::comparisonsNotCompiledIn(target.name);
    return std::nullopt;
}

bool mayLinkSanitizedCode(const Target& target)
{
    if (binaryModulesOf(target).size() == target.linkLibs.size())
        return false; // those are known to have none
    return std::ranges::any_of(target.linkLibs, [&](const std::string& word) {
        return target.sources.empty() || !word.starts_with("-l");
    });
}

struct PartBuilder {
    const FuzzerDefinition& definition;
    const CampaignFuzzer& variant;
    const FuzzerSubject& subject;
    const FuzzerBuildPlace& place;
    const Toolchain& toolchain;
    const Job& job;

    BuiltLibrary library(const Target& target, const Flavour& flavour) const
    {
        return toolchain.buildLibrary(target, flavour, place.cacheFolder, place.workers, job);
    }

    // A library that was built elsewhere may need its sanitizers' runtime in any program.
    Flavour flavourOf(const FuzzerPart& part) const
    {
        Flavour flavour = Flavour::of(subject.knobs);
        flavour.countsEdges = false;
        if (!part.sanitized && !mayLinkSanitizedCode(subject.target))
            flavour.sanitizers.clear();
        return flavour;
    }

    // With the library's flags, so that it can use its headers, and under a name of its own, so
    // that it can stand in for the harness's.
    std::vector<std::string> attachment(const FuzzerPart& part) const
    {
        Target target = subject.target;
        target.sources = {variant.mutator};
        Flavour flavour = flavourOf(part);
        flavour.moreFlags = {"-D" + std::string(harnessMutator) + "=" +
                             std::string(attachedMutator)};
        if (isBinaryLibrary(subject.target)) // as for its harness
            flavour.moreFlags.emplace_back("-fno-sanitize=vptr");
        for (const Path header : target.publicHeaders) {
            if (header.is_absolute())
                flavour.moreFlags.push_back("-idirafter" + header.parent_path().string());
        }
        const Path archive = *library(target, flavour).archive;
        const std::vector<Symbol> symbols = toolchain.symbols(archive, job.stop);
        if (!defines(symbols, attachedMutator) && !defines(symbols, fixUp))
            throw Error(ErrorKind::BadInput, text::mutatorDefinesNothing(variant.mutator));
        std::vector<std::string> flags{"-Wl,--whole-archive", archive, "-Wl,--no-whole-archive"};
        if (Path(variant.mutator).extension() != ".c")
            flags.emplace_back("--driver-mode=g++");
        return flags;
    }

    Program program(const FuzzerPart& part) const
    {
        Flavour flavour = flavourOf(part);
        addFilled(flavour.moreFlags, part.compileFlags, definition);
        std::ranges::copy(variant.buildFlags, std::back_inserter(flavour.moreFlags));
        Driver driver{part.sources};
        addFilled(driver.linkFlags, part.linkFlags, definition);
        std::ranges::copy(variant.buildFlags, std::back_inserter(driver.linkFlags));
        if (!variant.mutator.empty())
            std::ranges::move(attachment(part), std::back_inserter(driver.linkFlags));
        return toolchain.buildProgram(library(subject.target, flavour), subject.harness, driver,
                                      place.folder / part.name, job.stop);
    }

    Path sharedLibrary(const FuzzerPart& part) const
    {
        Flavour flavour{.optimisation = "-O2", .countsEdges = false, .moreFlags = {"-fPIC"}};
        addFilled(flavour.moreFlags, part.compileFlags, definition);
        Driver driver{.linkFlags = {"-shared"}};
        addFilled(driver.linkFlags, part.linkFlags, definition);
        return toolchain
            .buildProgram(library({.name = part.name}, flavour), part.sources.front(), driver,
                          place.folder / part.name, job.stop)
            .file;
    }
};

void noteMutators(BuiltFuzzer& built, const std::vector<Symbol>& symbols, const SourceFile& harness)
{
    const bool isAttached = defines(symbols, attachedMutator);
    const bool hasOwn = defines(symbols, harnessMutator);
    built.hasMutator = isAttached || (hasOwn && !contains(harness.text, signOfIdleMutator));
    built.hasFixUp = defines(symbols, fixUp);
    built.startsLong = isAttached || hasOwn || built.knobs.minLength > 0;
}

} // namespace

BuiltFuzzer buildForFuzzer(const FuzzerDefinition& definition, const CampaignFuzzer& variant,
                           const FuzzerSubject& subject, const FuzzerBuildPlace& place,
                           const Backends& backends, const Job& job)
{
    if (const auto why = definition.whyUnavailable())
        throw Error(ErrorKind::CannotRun, *why);
    if (const auto why = whyUnfit(definition, subject.target))
        throw Error(ErrorKind::BadInput, *why);
    if (definition.run.arguments.empty())
        throw Error(ErrorKind::BadInput,
                    text::desktopFuzzerOnly(definition.name, subject.target.name));
    if (!variant.mutator.empty() && !definition.takesMutator)
        throw Error(ErrorKind::BadInput, text::mutatorNotTaken(definition.title, variant.mutator));
    job.stage(text::buildingForFuzzer(subject.target.name, definition.title));

    const auto toolchain = backendsFor(backends, subject.target).toolchain;
    const PartBuilder builder{definition, variant, subject, place, *toolchain, job};
    BuiltFuzzer built{.definition = definition,
                      .variant = variant,
                      .knobs = subject.knobs,
                      .whyNoComparisons = whyNoComparisons(definition, variant, subject.target)};
    std::optional<Program> first;
    for (const FuzzerPart& part : definition.parts) {
        if (part.standsAlone) {
            built.files[part.name] = builder.sharedLibrary(part);
            continue;
        }
        const Program program = builder.program(part);
        built.files[part.name] = program.file;
        if (!first && definition.instrumentsAsItRuns())
            built.modules = isBinaryLibrary(subject.target)
                                ? ownLibrariesOf(program.file, backends, job)
                                : std::vector{part.name};
        first = first.value_or(program);
    }
    if (first) {
        // In the program, --wrap may have renamed what the harness defines.
        std::vector<Symbol> symbols = toolchain->symbols(first->harnessObject, job.stop);
        if (!variant.mutator.empty())
            std::ranges::move(toolchain->symbols(first->file, job.stop),
                              std::back_inserter(symbols));
        noteMutators(built, symbols, subject.harness);
    }
    return built;
}

} // namespace assay
