#include "engine/emit/emitter.h"

#include "model/message/texts/closed.def"
#include "model/message/texts/emit.def"

#include <fmt/format.h>

namespace assay {
namespace {

const Emitter& emitterNamed(std::string_view name, const Backends& backends)
{
    std::vector<std::string_view> names;
    for (const auto& emitter : backends.emitters) {
        if (emitter->name() == name)
            return *emitter;
        names.push_back(emitter->name());
    }
    throw Error(ErrorKind::BadInput,
                text::emitUnknownBackend(name, fmt::format("{}", fmt::join(names, ", "))));
}

Path write(const SourceFile& file, const Path& folder)
{
    const Path path = absolutePath(folder / file.name);
    writeFile(path, file.text);
    if (file.executable) {
        using std::filesystem::perms;
        std::error_code unsupported; // on such a file system `sh build.sh` still works
        permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec,
                    std::filesystem::perm_options::add, unsupported);
    }
    return path;
}

} // namespace

std::optional<Place> Emitted::placeAt(int line) const
{
    // A call shares its line with the resource that it makes, and is the better answer.
    const auto rank = [](const LineSpan& span) {
        return std::pair(span.last - span.first, span.place.kind != PlaceKind::Step);
    };
    const LineSpan* innermost = nullptr;
    for (const LineSpan& span : spans) {
        if (span.first <= line && line <= span.last &&
            (!innermost || rank(span) < rank(*innermost)))
            innermost = &span;
    }
    return innermost ? std::optional(innermost->place) : std::nullopt;
}

std::string harnessFileName(const Target& target)
{
    if (target.language == Language::Jvm)
        return "Harness.java";
    return target.language == Language::Cxx ? "harness.cc" : "harness.c";
}

const Emitter& emitterFor(const Plan& plan, const Backends& backends, std::string_view backend)
{
    if (plan.target.program)
        throw Error(ErrorKind::BadInput, text::programHasNoHarness(plan.target.name));
    if (!backend.empty())
        return emitterNamed(backend, backends);
    const auto language = plan.target.language.known();
    for (const auto& emitter : backends.emitters) {
        if (language && emitter->writes(*language))
            return *emitter;
    }
    throw EmitRefused(text::emitLanguage(plan.target.language.word()), {});
}

Emitted emitPlan(const Plan& plan, const Backends& backends, std::string_view backend)
{
    return emitterFor(plan, backends, backend).emitPlan(plan);
}

std::vector<Path> writeEmitted(const Emitted& emitted, const Path& folder)
{
    std::vector<Path> files{write(emitted.harness, folder), write(emitted.replayDriver, folder)};
    for (const SourceFile& extra : emitted.extras)
        files.push_back(write(extra, folder));
    files.push_back(write(emitted.buildScript, folder));
    return files;
}

} // namespace assay
