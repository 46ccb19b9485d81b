#include "engine/followup/debugger.h"

#include "engine/followup/reproducer.h"
#include "engine/followup/retrial.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/triage/subject.h"
#include "model/file/shell_words.h"
#include "model/message/texts/followup.def"
#include "model/message/texts/jvm_findings.def"

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;

// A sanitizer that aborts leaves the debugger at the fault. The leak check cannot run under one.
constexpr std::string_view scriptStart = R"sh(#!/bin/sh
cd -- "$(dirname -- "$0")" || exit
export ASAN_OPTIONS=abort_on_error=1:detect_leaks=0 MSAN_OPTIONS=abort_on_error=1
export UBSAN_OPTIONS=abort_on_error=1:halt_on_error=1:print_stacktrace=1
)sh";

// The subject's builds go when it does, so the program and its source are copied.
Path keepProgram(TriageSubject& subject, std::string_view input, const Path& folder, const Job& job)
{
    const SourceFile& harness = *subject.harness();
    Flavour flavour = subject.flavour();
    flavour.moreFlags.emplace_back("-g");
    const Driver driver{{{"driver.c", mainRunning(input, harness)}}};
    const ProgramOrWhyNot built = subject.programIn(flavour, job, driver);
    if (const auto* why = std::get_if<Message>(&built))
        throw Error(ErrorKind::CannotRun, *why);
    writeFile(folder / harness.name, harness.text);
    const Path program = folder / "program";
    writeFile(program, readBytes(std::get<const SubjectProgram*>(built)->program.file));
    fs::permissions(program, fs::perms::owner_all);
    return program;
}

} // namespace

Path debugFinding(const DebugRequest& request, const Backends& backends, const Job& job)
{
    const Retrial retrial(request.options, backends, job);
    const Finding finding = retrial.finding(request.finding);
    if (isJvm(finding.origin.target))
        throw Error(ErrorKind::BadInput, text::debugNotForJava(labelOf(finding.id)));
    const std::string input = retrial.bestInputOf(finding);
    const Path folder = retrial.cacheFolder() / "debug" / labelOf(finding.id);
    writeFile(folder / "input", input);

    job.stage(text::debugBuilding(labelOf(finding.id)));
    TriageSubject subject(finding.origin, backends, retrial.cacheFolder(), request.options.jobs);
    std::vector<std::string> program = programWordsFor(finding.origin, "input");
    if (subject.harness() != nullptr)
        program = {keepProgram(subject, input, folder, job)};
    const bool namesInput = subject.harness() != nullptr || !readsStandardInput(finding.origin);

    const Path script = folder / "debug.sh";
    const auto command = backends.debugger->commandFor(program, namesInput ? "" : "input");
    writeFile(script, std::string(scriptStart) + "exec " + shellLine(command) + " \"$@\"\n");
    fs::permissions(script, fs::perms::owner_all);
    if (request.opensTerminal) {
        job.stage(text::debugOpen(labelOf(finding.id)));
        backends.debugger->openInTerminal(script, job.stop);
    }
    return script;
}

std::vector<std::string> commandFor(const DebugRequest& request)
{
    std::vector<std::string> words = commandOn("debug", {request.finding}, request.options);
    if (request.opensTerminal)
        words.emplace_back("--terminal");
    return words;
}

} // namespace assay
