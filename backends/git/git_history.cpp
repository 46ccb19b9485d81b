#include "backends/git/git_history.h"

#include "backends/git/git_command.h"
#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/message/texts/followup.def"

#include <utility>

namespace assay {
namespace {

using Words = std::vector<std::string>;

std::string firstOf(const Words& lines)
{
    return lines.empty() ? "" : lines.front();
}

// What it printed. Throws `failure` if it fails.
Words git(const Path& folder, const Words& words, const Message& failure,
          const std::stop_token& stop)
{
    const std::string output = outputOfGit(gitCommand(folder, words), failure, stop);
    const std::vector<std::string_view> lines = linesOf(output);
    return {lines.begin(), lines.end()};
}

class GitCopy : public HistoryCopy {
public:
    GitCopy(const Path& folder, const Path& scratchParent, std::stop_token stop)
        : m_original(absolutePath(folder)), m_scratch(scratchParent), m_stop(std::move(stop))
    {
        const Message noRepository = text::gitNoRepository(m_original);
        const auto ask = [&](const std::string& what) {
            return firstOf(git(m_original, {"rev-parse", what}, noRepository, m_stop));
        };
        m_prefix = ask("--show-prefix");
        inCopy({"clone", "--shared", "--no-checkout", "--", ask("--show-toplevel"), "."});
    }

    Path folder() const override { return absolutePath(m_scratch / m_prefix); }

    Commit commitNamed(const std::string& revision) override
    {
        Words lines = git(m_original,
                          {"log", "-1", "--no-show-signature", "--format=%H%n%an%n%aI%n%s",
                           "--end-of-options", revision + "^{commit}", "--"},
                          text::gitNoRevision(revision, m_original), m_stop);
        lines.resize(4);
        return {.id = lines[0], .subject = lines[3], .author = lines[1], .date = lines[2]};
    }

    Words ancestorsOf(const std::string& commit) override
    {
        return inCopy({"rev-list", "--first-parent", "--skip=1", commit});
    }

    void checkOut(const std::string& commit) override
    {
        inCopy({"checkout", "--force", "--detach", commit});
    }

    std::optional<std::string> startBisecting(const std::string& good,
                                              const std::string& bad) override
    {
        m_good = {good};
        return bisect({"bisect", "start", bad, good, "--"});
    }

    std::optional<std::string> mark(CommitMark mark) override
    {
        if (mark == CommitMark::Untestable)
            return bisect({"bisect", "skip"});
        if (mark == CommitMark::Good)
            m_good.push_back(head());
        return bisect({"bisect", mark == CommitMark::Good ? "good" : "bad"});
    }

    Words suspects() override
    {
        Words words{"rev-list", "refs/bisect/bad", "--not"};
        words.insert(words.end(), m_good.begin(), m_good.end());
        return inCopy(words);
    }

private:
    Words inCopy(const Words& words) const
    {
        return git(m_scratch.path(), words, text::gitFailed(words.front(), m_original), m_stop);
    }

    std::string head() const { return firstOf(inCopy({"rev-parse", "HEAD"})); }

    // Git fails, too, when only untestable commits are left.
    std::optional<std::string> bisect(const Words& words) const
    {
        const Command command = gitCommand(m_scratch.path(), words);
        const RunResult result = runProcess(command, m_stop);
        if (result.succeeded())
            return result.output.starts_with("Bisecting:") ? std::optional(head()) : std::nullopt;
        if (!contains(result.output, "commits left to test"))
            throw Error(ErrorKind::BadInput, text::gitFailed("bisect", m_original),
                        {command.arguments, result.output + result.errors});
        return std::nullopt;
    }

    Path m_original;
    ScratchFolder m_scratch;
    std::stop_token m_stop;
    std::string m_prefix; // of the folder within the repository
    Words m_good;
};

} // namespace

std::string GitHistory::commitOf(const Path& folder, const std::stop_token& stop) const
{
    if (!hasGit())
        return {};
    const RunResult result = runProcess(gitCommand(folder, {"rev-parse", "HEAD"}), stop);
    return result.succeeded() ? result.output.substr(0, result.output.find('\n')) : "";
}

std::unique_ptr<HistoryCopy> GitHistory::copyOf(const Path& folder, const Path& scratchParent,
                                                const std::stop_token& stop) const
{
    return std::make_unique<GitCopy>(folder, scratchParent, stop);
}

} // namespace assay
