#include "engine/api/reading.h"

#include "engine/jobs/parallel.h"
#include "model/file/files.h"
#include "model/message/texts/target.def"

#include <atomic>
#include <utility>

namespace assay {
namespace {

std::string firstLine(const std::string& text)
{
    return text.substr(0, text.find('\n'));
}

// With several headers, the one that the first error names.
const std::string& headerAtFault(const Target& target, const Transcript& failure)
{
    const auto named = std::ranges::find_if(target.publicHeaders, [&](const std::string& header) {
        return firstLine(failure.output).find(header + ":") != std::string::npos;
    });
    return named == target.publicHeaders.end() ? target.publicHeaders.front() : *named;
}

// A library's own file may have a `main` too, as a demonstration.
bool isProgram(const std::string& source, const Definitions& definitions, const Api& api)
{
    const auto starts = [](const Body& body) {
        return body.key == "main" || body.key == "LLVMFuzzerTestOneInput";
    };
    const auto implementsApi = [&](const Body& body) {
        const auto isDefined = [&](const ApiFunction& each) {
            return each.function.linkName == body.key || each.function.key() == body.key;
        };
        return body.location.file == source && !starts(body) &&
               std::ranges::any_of(api.functions, isDefined);
    };
    return std::ranges::any_of(definitions.bodies, starts) &&
           std::ranges::none_of(definitions.bodies, implementsApi);
}

std::optional<Message> whyLeftOut(const std::string& source, const SourceReading& reading,
                                  const std::set<std::string>& included, const Api& api)
{
    if (included.contains(source))
        return text::sourceLeftOutIncluded(source);
    if (reading.failure)
        return text::sourceLeftOutBroken(source, firstLine(reading.failure->output));
    if (isProgram(source, reading.definitions, api))
        return text::sourceLeftOutProgram(source);
    return std::nullopt;
}

Error doesNotCompile(const std::string& source, const Transcript& failure)
{
    return {ErrorKind::BadInput, text::sourceDoesNotParse(source), failure};
}

std::vector<std::string> undefinedIn(const Api& api, const std::vector<Definitions>& definitions)
{
    std::set<std::string> defined;
    for (const Definitions& unit : definitions) {
        for (const Body& body : unit.bodies)
            defined.insert(body.key);
    }
    std::vector<std::string> undefined;
    for (const ApiFunction& each : api.functions) {
        const Function& function = each.function;
        if (!function.isInline && !defined.contains(function.key()) &&
            !defined.contains(function.linkName))
            undefined.push_back(function.symbol.substr(function.symbol.rfind(':') + 1));
    }
    return undefined;
}

// A broken file may be for another platform. If it names the functions that nothing else defines,
// it is the library, and the flags are wrong.
void requireTheApiToCompile(const std::vector<std::string>& sources,
                            const std::vector<SourceReading>& readings,
                            const std::set<std::string>& included,
                            const std::vector<std::string>& undefined)
{
    constexpr std::size_t tellingMentions = 3;
    for (std::size_t index = 0; index < sources.size() && !undefined.empty(); ++index) {
        if (!readings[index].failure || included.contains(sources[index]))
            continue;
        const std::string text = readText(sources[index]);
        const auto mentions = std::ranges::count_if(undefined, [&](const std::string& symbol) {
            return text.find(symbol) != std::string::npos;
        });
        if (static_cast<std::size_t>(mentions) >= std::min(tellingMentions, undefined.size()))
            throw doesNotCompile(sources[index], *readings[index].failure);
    }
}

// A header may forget its standard includes, or be C++ under a name that does not say so.
std::vector<Target> otherWaysToRead(const Target& target, std::optional<Language> asked)
{
    std::vector<Target> others{target};
    std::vector<std::string>& headers = others.front().publicHeaders;
    headers.insert(headers.begin(), {"stddef.h", "stdint.h", "stdio.h"});
    if (!asked && target.language == Language::C) {
        for (Target other : {target, others.front()}) {
            other.language = Language::Cxx;
            others.push_back(std::move(other));
        }
    }
    return others;
}

} // namespace

HeaderReading readPublicHeaders(Target& target, std::optional<Language> asked,
                                const ApiReader& reader, const Job& job)
{
    job.stage(text::readingHeaders());
    HeaderReading reading = reader.readHeaders(target, {}, job.stop);
    for (Target& other : reading.failure ? otherWaysToRead(target, asked) : std::vector<Target>()) {
        if (HeaderReading second = reader.readHeaders(other, {}, job.stop); !second.failure) {
            reading = std::move(second);
            target = std::move(other);
            break;
        }
    }
    if (reading.failure) {
        throw Error(ErrorKind::BadInput,
                    text::headerDoesNotParse(headerAtFault(target, *reading.failure)),
                    *reading.failure);
    }
    if (reading.api.functions.empty())
        throw Error(ErrorKind::BadInput, text::headerDeclaresNothing(target.publicHeaders.back()));
    return reading;
}

std::vector<Definitions> readSources(ResolvedTarget& resolved, const Api& api,
                                     const ApiReader& reader, int jobs, const Job& job)
{
    const std::vector<std::string> sources = std::exchange(resolved.target.sources, {});
    std::vector<SourceReading> readings(sources.size());
    std::atomic<int> started = 0;
    inParallel(sources.size(), jobs, job.stop, [&](std::size_t index, const std::stop_token& stop) {
        job.stage(text::readingSources(++started, sources.size()));
        readings[index] = reader.readSource(resolved.target, sources[index], stop);
        if (readings[index].failure && !resolved.discovered.contains(sources[index]))
            throw doesNotCompile(sources[index], *readings[index].failure);
    });

    std::set<std::string> included;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const SourceReading& reading = readings[index];
        if (!isProgram(sources[index], reading.definitions, api))
            included.insert(reading.includedFiles.begin(), reading.includedFiles.end());
    }
    std::vector<Definitions> definitions;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const auto why = whyLeftOut(sources[index], readings[index], included, api);
        if (why && resolved.discovered.contains(sources[index])) {
            job.report(progress::Note{*why});
            resolved.target.sourceFlags.erase(sources[index]);
        } else {
            resolved.target.sources.push_back(sources[index]);
            definitions.push_back(std::move(readings[index].definitions));
        }
    }

    requireTheApiToCompile(sources, readings, included, undefinedIn(api, definitions));
    return definitions;
}

} // namespace assay
