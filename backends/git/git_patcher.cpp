#include "backends/git/git_patcher.h"

#include "backends/git/git_command.h"
#include "backends/git/git_diff.h"
#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/append.h"
#include "model/message/texts/followup.def"
#include "model/message/texts/patch.def"

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

using GitWords = std::vector<std::string>;

constexpr std::size_t largestPatch = 32 * mebibyte;
constexpr std::array stripLevels{1, 0, 2, 3, 4, 5, 6, 7, 8};
constexpr auto codeEndings = words("c", "h", "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "inc",
                                   "inl", "ipp", "tcc", "def", "java");

// In a repository's subfolder, `git apply` skips without a word the paths that lie outside it.
Command outsideRepositories(const Path& folder, const GitWords& words)
{
    Command command = gitCommand(folder, words);
    command.environment["GIT_DIR"] = "/dev/null";
    command.environment["GIT_CONFIG_GLOBAL"] = "/dev/null";
    command.environment["GIT_CONFIG_NOSYSTEM"] = "1";
    return command;
}

std::string withLineFeeds(std::string_view text)
{
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n"))
            plain += text[at];
    }
    return plain;
}

// With no byte order mark the bytes stay as they are, to match sources of any encoding. Git is told
// to overlook the sources' own line ends.
std::string textOfPatch(const Path& patch)
{
    const std::string bytes = readBytes(patch, largestPatch);
    const bool hasMark = startsWithAny(bytes, words("\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"));
    const std::string text = withLineFeeds(hasMark ? decodeText(bytes) : bytes);
    return text.ends_with('\n') ? text : text + '\n';
}

struct PatchReading {
    int strip = 1;
    bool onlyCode = false;
};

// A patch applies whole, or leaves the copy as it was.
class Applier {
public:
    Applier(const Patching& patching, std::stop_token stop)
        : m_patching(patching), m_text(textOfPatch(patching.patch)), m_stop(std::move(stop))
    {
    }

    void requirePatch() const
    {
        const RunResult listed = run({0}, {"--numstat"});
        if (!listed.succeeded() && !run({1}, {"--numstat"}).succeeded())
            throw Error(ErrorKind::BadInput, text::patchUnreadable(m_patching.patch),
                        {{}, listed.errors});
    }

    std::optional<PatchReading> readingThatFits(PatchDirection direction, bool onlyCode) const
    {
        for (const int strip : stripLevels) {
            const PatchReading reading{strip, onlyCode};
            const RunResult checked = run(reading, {"--check", "--numstat"}, direction);
            if (checked.succeeded() && !checked.output.empty())
                return reading;
        }
        return std::nullopt;
    }

    RunResult apply(const PatchReading& reading) const
    {
        return run(reading, {}, m_patching.direction);
    }

    // At the first level of stripping that finds the files.
    std::string complaint() const
    {
        const auto at = [&](int strip) {
            return run({strip}, {"--check", "-v"}, m_patching.direction).errors;
        };
        const auto* fitting = std::ranges::find_if(
            stripLevels, [&](int strip) { return contains(at(strip), "patch failed"); });
        return at(fitting == stripLevels.end() ? stripLevels.front() : *fitting);
    }

private:
    RunResult run(const PatchReading& reading, const GitWords& more,
                  PatchDirection direction = PatchDirection::Forward) const
    {
        GitWords words{"apply", "-p" + std::to_string(reading.strip), "--ignore-whitespace",
                       "--whitespace=nowarn"};
        append(words, more);
        if (direction == PatchDirection::Reverse)
            words.emplace_back("--reverse");
        if (!contains(m_text, "\n "))
            words.emplace_back("--unidiff-zero");
        if (reading.onlyCode) {
            for (const std::string_view ending : codeEndings)
                words.push_back("--include=*." + std::string(ending));
        }
        Command command = outsideRepositories(m_patching.copy, words);
        command.standardInput = m_text;
        return runProcess(command, m_stop);
    }

    const Patching& m_patching;
    std::string m_text;
    std::stop_token m_stop;
};

// Nothing is removed through a link, which may lead out of the copy.
void removeFromCopy(const Path& copy, const Path& file)
{
    std::error_code absent;
    const Path folder = (copy / file).parent_path();
    if (std::filesystem::canonical(folder, absent) == folder)
        std::filesystem::remove(copy / file, absent);
}

} // namespace

std::vector<Message> GitPatcher::apply(const Patching& patching, const std::stop_token& stop) const
{
    const Applier applier(patching, stop);
    applier.requirePatch();
    // A distribution's patch often changes tests and notes that its source package lacks.
    for (const bool onlyCode : {false, true}) {
        const auto reading = applier.readingThatFits(patching.direction, onlyCode);
        if (reading && applier.apply(*reading).succeeded())
            return onlyCode ? std::vector{text::patchOnlyCodeApplied()} : std::vector<Message>();
    }
    const bool isForward = patching.direction == PatchDirection::Forward;
    if (applier.readingThatFits(isForward ? PatchDirection::Reverse : PatchDirection::Forward,
                                true))
        throw Error(ErrorKind::BadInput,
                    isForward ? text::patchAlreadyApplied(patching.patch, patching.root)
                              : text::patchNotYetApplied(patching.patch, patching.root));
    throw Error(ErrorKind::BadInput, text::patchDoesNotApply(patching.patch, patching.root),
                {{}, applier.complaint()});
}

void GitPatcher::restore(const Path& root, const std::string& revision, const Path& copy,
                         const std::stop_token& stop) const
{
    const auto ask = [&](const GitWords& words, const Message& failure) {
        const std::string output = outputOfGit(gitCommand(root, words), failure, stop);
        return output.substr(0, output.rfind('\n'));
    };
    const std::string repository =
        ask({"rev-parse", "--absolute-git-dir"}, text::patchNoRepository(root));
    const std::string tree = ask({"rev-parse", "--verify", "--end-of-options", revision + ":./"},
                                 text::gitNoRevision(revision, root));

    std::istringstream tracked(
        outputOfGit(gitCommand(root, {"ls-files", "-z"}), text::gitFailed("ls-files", root), stop));
    for (std::string file; std::getline(tracked, file, '\0');)
        removeFromCopy(copy, file);

    // With an index of its own, git writes nothing in the user's repository.
    const ScratchFolder scratch;
    Command command = gitCommand(copy, {"-c", "core.splitIndex=false", "read-tree", "--reset", "-u",
                                        "--no-sparse-checkout", "--no-recurse-submodules", tree});
    command.environment["GIT_DIR"] = repository;
    command.environment["GIT_WORK_TREE"] = copy;
    command.environment["GIT_INDEX_FILE"] = scratch / "index";
    outputOfGit(command, text::gitFailed("read-tree", root), stop);
}

Diff GitPatcher::compare(const Path& before, const Path& after, const std::stop_token& stop) const
{
    const Command command =
        outsideRepositories(before, {"diff", "--no-index", "--no-prefix", "--no-ext-diff",
                                     "--find-renames", "--", before, after});
    const RunResult result = runProcess(command, stop);
    if (result.ending != Ending::Exited || result.code > 1)
        throw Error(ErrorKind::CannotRun, text::gitFailed("diff", before),
                    {command.arguments, result.errors});
    return readGitDiff(result.output, before, after);
}

} // namespace assay
