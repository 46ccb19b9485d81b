#include "app/cli/command.h"

#include "app/cli/interruption.h"
#include "app/cli/output/help_page.h"
#include "app/cli/output/progress_display.h"
#include "app/cli/output/terminal.h"
#include "app/cli/syntax/parser.h"
#include "app/wiring/wiring.h"
#include "model/file/shell_words.h"
#include "model/message/texts/cli.def"
#include "model/version.h"

#include <fmt/format.h>

namespace assay::cli {
namespace {

constexpr std::size_t diagnosticLines = 40;

Answer helpAnswer(const Page& page)
{
    return {Exit::Yes, {{"help", page.text()}}, page};
}

Answer versionAnswer()
{
    Page page;
    page.paragraph({fmt::format("assay {}", assayVersion())});
    return {Exit::Yes, {{"version", assayVersion()}}, page};
}

Error noSuchVerb(const std::string& given, const std::vector<Verb>& verbs)
{
    Words names;
    std::ranges::transform(verbs, std::back_inserter(names), &Verb::name);
    const std::string known = fmt::format("{}", fmt::join(names, ", "));
    const bool none = given.empty() || given.starts_with('-');
    return {ErrorKind::BadInput,
            none ? text::cliNoVerb(known) : text::cliUnknownVerb(given, known)};
}

Answer answerTo(const Invocation& invocation, const std::stop_token& stop)
{
    const std::vector<Verb> verbs = allVerbs();
    const std::string& name = invocation.verb();
    if (name == "--version")
        return versionAnswer();
    if (name == "--help" || name == "-h" || name == "help")
        return helpAnswer(overviewPage(verbs));

    const auto verb = std::ranges::find(verbs, name, &Verb::name);
    if (verb == verbs.end())
        throw noSuchVerb(name, verbs);
    try {
        ProgressDisplay display(invocation.isVerbose());
        const Job job{stop, [&](const Progress& progress) { display.show(progress); }};
        return verb->run(invocation, wireBackends(), job);
    } catch (const HelpWanted& wanted) {
        return helpAnswer(helpPage(*verb, wanted.syntax));
    }
}

void printAnswer(const Answer& answer, const Invocation& invocation)
{
    const std::string printed =
        invocation.wantsJson() ? printedJson(answer.json) : answer.page.text(styleOf(stdout));
    if (!write(stdout, printed))
        throw Error(ErrorKind::CannotRun, text::cliOutputUnwritable());
}

int printFailure(const Invocation& invocation, int exitCode, const Message& message,
                 const Transcript& transcript = {})
{
    const bool verbose = invocation.isVerbose();
    Page page;
    page.line({{text::cliError(), Tone::Bad}, message});
    if (verbose && !transcript.command.empty())
        page.quote("$ " + shellLine(transcript.command), 2, SIZE_MAX);
    page.quote(transcript.output, 2, verbose ? SIZE_MAX : diagnosticLines);
    write(stderr, page.text({.colour = styleOf(stderr).colour}));

    if (invocation.wantsJson()) {
        Json json{{"error", inWords(message)}, {"error_id", message.id}, {"exit_code", exitCode}};
        if (transcript != Transcript())
            json.update({{"command", transcript.command}, {"diagnostic", transcript.output}});
        write(stdout, printedJson(json));
    }
    return exitCode;
}

} // namespace

int runCommand(Words words)
{
    const Invocation invocation(std::move(words));
    const Interruption interruption;
    try {
        const Answer answer = answerTo(invocation, interruption.token());
        printAnswer(answer, invocation);
        return static_cast<int>(answer.exit);
    } catch (const Cancelled&) {
        return printFailure(invocation, Interruption::exitCode(), text::cliCancelled());
    } catch (const Error& error) {
        const Exit exit = error.kind() == ErrorKind::BadInput ? Exit::BadInput : Exit::CannotRun;
        return printFailure(invocation, static_cast<int>(exit), error.message(),
                            error.transcript());
    } catch (const std::exception& failure) {
        return printFailure(invocation, static_cast<int>(Exit::CannotRun),
                            text::cliUnexpected(failure.what()));
    }
}

} // namespace assay::cli
