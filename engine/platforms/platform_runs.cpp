#include "engine/platforms/platform_runs.h"

#include "engine/build/evidence.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/ordering.h"
#include "engine/platforms/contestant.h"
#include "engine/platforms/jvm_platforms.h"
#include "engine/project/project.h"
#include "engine/triage/crash_namer.h"
#include "model/message/texts/platforms.def"
#include "model/platform/wording.h"

#include <ranges>

namespace assay {
namespace {

constexpr std::size_t mostExhibited = 40;

// Many inputs share a process at first, for speed, and so one may be swayed by another. Only what
// also differs in a process of its own is a difference.
class Contest {
public:
    Contest(const PlatformContest& contest, const Backends& backends, Project& project,
            const Job& job)
        : m_contest(contest),
          m_backends(backends),
          m_project(project),
          m_job(job),
          m_timeEach(contest.plan.knobs.timeoutSeconds > 0 ? contest.plan.knobs.timeoutSeconds
                                                           : Knobs().timeoutSeconds),
          m_folder(project.cacheFolder() / "scratch"),
          m_all(contest.others.size() + 1)
    {
        m_all.front().choice = choiceOf(*backends.device);
        for (std::size_t index = 1; index < m_all.size(); ++index)
            m_all[index].choice = contest.others[index - 1];
    }

    PlatformRuns run()
    {
        forEach([&](Contestant& each, const Job& job) { replayTogether(each, job); });
        if (first().ran())
            confirm();
        for (Contestant& each : m_all) {
            if (!first().ran() && !each.whyNotRun)
                each.whyNotRun = text::platformNoBaseline(*first().whyNotRun);
            m_result.runs.push_back(runOf(each));
        }
        if (first().ran())
            gatherDifferences();
        for (std::size_t index = 0; index < m_all.size(); ++index)
            conclude(m_all[index], m_result.runs[index]);
        m_result.inputs = sortedByPath(std::move(m_result.inputs));
        return std::move(m_result);
    }

private:
    Contestant& first() { return m_all.front(); }

    void forEach(const std::function<void(Contestant&, const Job&)>& work)
    {
        inParallel(m_all.size(), m_contest.workers, m_job.stop,
                   [&](std::size_t index, const std::stop_token& stop) {
                       m_all[index].attempt([&] { work(m_all[index], {stop, m_job.sink}); });
                   });
    }

    void replayTogether(Contestant& each, const Job& job)
    {
        const Plan& plan = m_contest.plan;
        const CrossSources sources{m_contest.harness, m_project.cacheFolder(),
                                   m_folder / std::to_string(&each - &first()),
                                   std::max(1, m_contest.workers / static_cast<int>(m_all.size()))};
        each.build.emplace(
            buildForPlatform({each.choice, plan.target, plan.knobs, sources}, m_backends, job));
        job.stage(text::platformReplaying(m_contest.corpus.size(), each.choice.spelling()));
        each.runTogether(m_contest.corpus, m_timeEach, job.stop);
    }

    void confirm()
    {
        std::set<std::size_t> doubtful;
        for (Contestant& other : std::span(m_all).subspan(1)) {
            if (other.ran())
                findDoubtful(other, first(), m_contest.plan, m_timeEach);
            doubtful.insert(other.doubtful.begin(), other.doubtful.end());
        }
        if (doubtful.empty())
            return;
        m_job.stage(text::platformConfirming(doubtful.size()));
        // Every platform runs them all, since one that agrees rules suspects out.
        forEach([&](Contestant& each, const Job& job) {
            each.runAlone({doubtful.begin(), doubtful.end()}, m_contest.corpus, m_timeEach,
                          job.stop);
            if (&each == &first())
                m_unsteady.stir(each, m_contest.plan, m_contest.corpus, m_timeEach, job.stop);
        });
        try {
            tryOtherAddresses();
        } catch (const Error& error) {
            m_job.report(progress::Note{text::platformAddressesUntried(reasonFrom(error))});
        }
    }

    // It costs one more build, so it is done only for what would otherwise be reported.
    void tryOtherAddresses()
    {
        std::vector<std::size_t> wanted;
        for (const std::size_t input : std::views::keys(first().alone)) {
            if (std::ranges::any_of(std::span(m_all).subspan(1), [&](const Contestant& other) {
                    const auto divergence = divergenceOn(other, input);
                    return divergence && divergence->isOfValues() &&
                           !m_unsteady.explains(input, *divergence);
                }))
                wanted.push_back(input);
        }
        if (wanted.empty())
            return;
        const Plan& plan = m_contest.plan;
        PlatformOrder order{
            first().choice,
            plan.target,
            plan.knobs,
            {m_contest.harness, m_project.cacheFolder(), m_folder / "guarded", m_contest.workers}};
        order.knobs.sanitizers.clear();
        if (const PlatformBuild guarded = buildForPlatform(order, m_backends, m_job);
            guarded.isWatchedBy(guardPagesOracle))
            m_unsteady.reverseHeap(guarded, wanted, plan, m_contest.corpus, m_timeEach, m_job.stop);
    }

    // Of the runs that each had a process of its own.
    std::optional<Divergence> divergenceOn(const Contestant& other, std::size_t input)
    {
        if (!other.ran() || !other.alone.contains(input))
            return std::nullopt;
        return divergenceOf(m_contest.plan, {*first().build, first().alone.at(input)},
                            {*other.build, other.alone.at(input)}, m_timeEach);
    }

    PlatformRun runOf(const Contestant& each)
    {
        if (!each.ran())
            return runNotMade(each.choice, *each.whyNotRun);
        std::ranges::copy(each.build->built.inputs, std::back_inserter(m_result.inputs));
        return {each.choice.id, Outcome::Pass, std::ssize(each.together), each.build->setting};
    }

    Message faultIn(const Contestant& each, const Report& report)
    {
        CrashNamer& namer =
            m_namers.try_emplace(&each, *m_backends.toolchain, each.build->built.program, nullptr)
                .first->second;
        try {
            const std::string function = namer.recordOf(report, m_job.stop).topFrame;
            return function.empty() ? verbatim(report.kind)
                                    : text::outcomeFaultIn(report.kind, function);
        } catch (const Error&) {
            return verbatim(report.kind);
        }
    }

    PlatformOutcome outcomeOn(const Contestant& each, const Report* fault, const Message& otherwise)
    {
        return {each.choice.spelling(), fault != nullptr ? faultIn(each, *fault) : otherwise,
                fault != nullptr ? fault->kind : std::string()};
    }

    void gatherDifferences()
    {
        for (const auto& [input, replayed] : first().alone)
            gatherDifference(input);
    }

    void gatherDifference(std::size_t input)
    {
        InputDifference difference{.size = std::ssize(m_contest.corpus[input]), .outcomes = {{}}};
        std::map<std::size_t, Divergence> divergences; // by contestant
        std::vector<const PlatformBuild*> differing;
        std::vector<const PlatformBuild*> agreeing;
        for (std::size_t index = 1; index < m_all.size(); ++index) {
            Contestant& other = m_all[index];
            if (!other.ran() || !other.alone.contains(input))
                continue;
            const PlatformReplayed& replayed = other.alone.at(input);
            std::optional<Divergence> divergence = divergenceOn(other, input);
            if (divergence && m_unsteady.explains(input, *divergence)) {
                ++other.unsteady;
                continue;
            }
            if (lackedRoom(first().alone.at(input), replayed))
                continue;
            if (!divergence) {
                agreeing.push_back(&*other.build);
                difference.outcomes.push_back(
                    outcomeOn(other, replayed.fatalReport(), text::outcomeSame()));
                continue;
            }
            PlatformOutcome outcome = outcomeOn(other, divergence->otherFault, divergence->other);
            outcome.differs = true;
            divergence->other = outcome.what;
            difference.outcomes.push_back(std::move(outcome));
            const PlatformOutcome own =
                outcomeOn(first(), divergence->firstFault, divergence->first);
            divergence->first = own.what;
            if (divergences.empty() || divergence->otherFault == nullptr)
                difference.outcomes.front() = own;
            if (!divergence->excuse)
                differing.push_back(&*other.build);
            divergences.emplace(index, std::move(*divergence));
        }
        if (divergences.empty())
            return;
        difference.pointsTo = differing.empty() ? std::vector{*divergences.begin()->second.excuse}
                                                : suspectsOf(*first().build, differing, agreeing);
        const Path kept = m_project.keepFile(m_contest.corpus[input]);
        difference.input = m_project.folder() / kept;
        for (const auto& [index, divergence] : divergences)
            exhibit(m_result.runs[index], kept, divergence, difference.pointsTo);
        m_result.differences.push_back(std::move(difference));
    }

    void exhibit(PlatformRun& run, const Path& input, const Divergence& divergence,
                 const std::vector<Suspect>& suspects)
    {
        const Message cause = divergence.excuse ? describe(*divergence.excuse) : describe(suspects);
        run.differences.push_back(
            {text::differenceExhibit(input, divergence.other, first().choice.spelling(),
                                     divergence.first, cause),
             divergence.excuse ? Outcome::NotApplicable : Outcome::Fail});
    }

    void conclude(const Contestant& each, PlatformRun& run)
    {
        if (!each.ran())
            return;
        const auto remark = [&](std::size_t count, const Message& sentence) {
            if (count > 0)
                run.reason = run.reason ? text::platformBecause(*run.reason, sentence) : sentence;
        };
        const auto isDefect = [](const Exhibit& one) { return one.outcome == Outcome::Fail; };
        if (std::ranges::any_of(run.differences, isDefect))
            run.outcome = Outcome::Fail;
        const std::string baseline = first().choice.spelling();
        const std::size_t differing = run.differences.size();
        remark(differing, text::platformDiffers(differing, baseline));
        moveToFront(run.differences, isDefect);
        run.differences.resize(std::min(differing, mostExhibited));

        std::size_t unconfirmed = each.unconfirmed;
        for (const std::size_t input : each.doubtful)
            unconfirmed += each.alone.contains(input) && first().alone.contains(input) ? 0 : 1;
        const std::size_t ranOnBoth = std::min(each.together.size(), first().together.size());
        const std::size_t notRun = m_contest.corpus.size() - ranOnBoth;
        std::size_t cramped = 0;
        std::size_t faulting = 0;
        for (std::size_t input = 0; input < ranOnBoth && &each != &first(); ++input) {
            const PlatformReplayed& here = each.together[input];
            const PlatformReplayed& onFirst = first().together[input];
            if (lackedRoom(onFirst, here))
                ++cramped;
            else if (here.fatalReport() != nullptr && onFirst.fatalReport() != nullptr)
                ++faulting;
        }
        remark(faulting, text::platformSharedFaults(faulting, baseline));
        remark(cramped, text::platformNoRoom(cramped));
        remark(each.unsteady, text::platformUnsteady(each.unsteady, baseline));
        remark(unconfirmed, text::platformUnconfirmed(unconfirmed));
        remark(notRun, text::platformCutShort(notRun));
    }

    const PlatformContest& m_contest;
    const Backends& m_backends;
    Project& m_project;
    const Job& m_job;
    Seconds m_timeEach;
    ScratchFolder m_folder;
    std::vector<Contestant> m_all;
    Unsteadiness m_unsteady;
    std::map<const Contestant*, CrashNamer> m_namers;
    PlatformRuns m_result;
};

} // namespace

PlatformRuns runOnPlatforms(const PlatformContest& contest, const Backends& backends,
                            Project& project, const Job& job)
{
    return Contest(contest, backends, project, job).run();
}

std::vector<PlatformChoice> platformsBeside(const std::optional<PlatformChoice>& first,
                                            const Plan& plan, const std::vector<std::string>& more)
{
    std::vector<PlatformChoice> choices;
    for (const std::string& spelling : more) {
        PlatformChoice choice = PlatformChoice::parse(spelling);
        if (choice != first && std::ranges::count(choices, choice) == 0)
            choices.push_back(std::move(choice));
    }
    // A plan is anyone's file, and only the user may name a device to contact.
    std::ptrdiff_t place = 0;
    for (const std::string& spelling : plan.platforms) {
        std::string id = PlatformChoice::parse(spelling).id;
        if (isJvm(plan.target) && plan.platforms == Plan().platforms) // it names none of its own
            id = first ? first->id : jvmPlatformOn(id);
        if ((!first || id != first->id) &&
            std::ranges::count(choices, id, &PlatformChoice::id) == 0)
            choices.insert(choices.begin() + place++, {id});
    }
    return choices;
}

PlatformRun runNotMade(const PlatformChoice& choice, Message reason)
{
    PlatformRun run{.id = choice.id, .reason = std::move(reason)};
    if (!choice.device.empty())
        run.setting = PlatformSetting{.device = choice.device};
    return run;
}

} // namespace assay
