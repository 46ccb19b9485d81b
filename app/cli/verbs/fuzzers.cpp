#include "app/cli/verbs/verb.h"
#include "engine/fuzzers/catalogue.h"

#include "model/message/texts/fuzzers.def"

namespace assay::cli {
namespace {

Json fuzzerJson(const FuzzerDefinition& fuzzer)
{
    return {{"name", fuzzer.name},
            {"title", fuzzer.title},
            {"aliases", fuzzer.aliases},
            {"definition", fuzzer.file.empty() ? Json() : pathJson(fuzzer.file)},
            {"available", !fuzzer.whyUnavailable()},
            {"reason", wordsOrNull(fuzzer.whyUnavailable())},
            {"comparison_feedback", fuzzer.comparisons},
            {"custom_mutators", fuzzer.takesMutator}};
}

Row fuzzerRow(const FuzzerDefinition& fuzzer)
{
    const auto has = [](bool does) { return does ? text::fuzzersHas() : text::fuzzersLacks(); };
    const auto why = fuzzer.whyUnavailable();
    return {Span(fuzzer.name), has(fuzzer.comparisons), has(fuzzer.takesMutator),
            why ? Span(*why, Tone::Caution) : Span(text::fuzzersReady(), Tone::Good)};
}

} // namespace

Answer runFuzzers(const Invocation& invocation, const Backends& backends, const Job& /*job*/)
{
    Words places;
    invocation.parse({{{"DEFINITION", text::helpFuzzerDefinitions(), into(places), Repeats::Yes}}});
    const std::vector<FuzzerDefinition> fuzzers = backends.fuzzerCatalogue->fuzzers(places);

    std::vector<Row> rows;
    std::ranges::transform(fuzzers, std::back_inserter(rows), fuzzerRow);
    Page page;
    page.table({{text::fuzzersColumnName()},
                {text::fuzzersColumnComparisons()},
                {text::fuzzersColumnMutators()},
                {text::fuzzersColumnState()}},
               std::move(rows));
    return {Exit::Yes, {{"fuzzers", arrayOf(fuzzers, fuzzerJson)}}, page};
}

} // namespace assay::cli
