#include "engine/minimise/speculation.h"

#include "engine/jobs/parallel.h"
#include "model/message/error.h"

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <unordered_set>

namespace assay {
namespace {

// Larger candidates seldom come up twice, and are not worth reading through.
constexpr std::size_t largestRemembered = 65536;

// Where the bisection stands, given the outcomes that are known or assumed.
struct Frontier {
    std::shared_ptr<const Splice> best;
    Bisection bisection;
    std::size_t source = 0; // the test that gave `best`
    std::size_t last = 0;   // the latest test on the path
};

struct PathTest {
    TreeNode node;
    Frontier ifPassed;
    std::optional<std::size_t> digest;
    std::stop_source unwanted;
};

class Speculator {
public:
    Speculator(std::string_view original, const Speculation& speculation)
        : m_speculation(speculation),
          m_shrunk{Splice(original, static_cast<char>(speculation.bisection.zeroChar))},
          m_frontier{std::make_shared<Splice>(m_shrunk.best),
                     Bisection(speculation.bisection, original.size())}
    {
        if (!speculation.verifies)
            announce({.id = m_started++, .size = original.size(), .state = TestState::Passed});
    }

    void work(std::size_t worker, const std::stop_token& stop)
    {
        while (const std::shared_ptr<PathTest> test = take(stop)) {
            const std::stop_callback forward(stop, [&] { test->unwanted.request_stop(); });
            try {
                const bool passed = m_speculation.passes(worker, test->ifPassed.best->pieces(),
                                                         test->unwanted.get_token());
                record(*test, passed);
            } catch (const Cancelled&) {
                if (!test->unwanted.stop_requested())
                    throw;
            }
        }
    }

    // Once no worker is left.
    Shrunk finish()
    {
        if (!m_isOver) {
            m_shrunk.conclusion = Conclusion::Stopped;
            for (const std::shared_ptr<PathTest>& test : m_path) {
                if (test->node.state == TestState::Running)
                    discard(*test);
            }
        } else if (m_shrunk.conclusion == Conclusion::Finished) {
            m_shrunk.best = *m_frontier.best;
        }
        return std::move(m_shrunk);
    }

private:
    // Null when the work is over.
    std::shared_ptr<PathTest> take(const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        while (!m_isOver && !stop.stop_requested()) {
            if (std::shared_ptr<PathTest> test = m_started == 0 ? original() : nextCut()) {
                ++m_started;
                ++m_shrunk.testsRun;
                m_frontier.last = test->node.id;
                m_path.push_back(test);
                announce(test->node);
                return test;
            }
            m_isOver = m_path.empty();
            const std::size_t seen = m_outcomes;
            m_changed.wait(lock, stop, [&] { return m_isOver || m_outcomes != seen; });
        }
        m_changed.notify_all();
        return nullptr;
    }

    std::shared_ptr<PathTest> original() const
    {
        return std::make_shared<PathTest>(PathTest{{.size = m_frontier.best->size()}, m_frontier});
    }

    // It passes over any candidate that has failed, or that is assumed to.
    std::shared_ptr<PathTest> nextCut()
    {
        while (const std::optional<Cut> cut = m_frontier.bisection.next(*m_frontier.best)) {
            auto candidate = std::make_shared<const Splice>(m_frontier.best->after(*cut));
            std::optional<std::size_t> digest;
            if (candidate->size() <= largestRemembered)
                digest = std::hash<std::string>()(candidate->bytes());
            if (digest && !m_failing.insert(*digest).second)
                continue;
            const TreeNode node{m_started, m_frontier.last, m_frontier.source, *cut,
                                candidate->size()};
            Frontier ifPassed{std::move(candidate), m_frontier.bisection, node.id, node.id};
            ifPassed.bisection.keep(*cut);
            return std::make_shared<PathTest>(PathTest{node, std::move(ifPassed), digest});
        }
        return nullptr;
    }

    void record(PathTest& test, bool passed)
    {
        const std::scoped_lock lock(m_mutex);
        if (test.node.state == TestState::Discarded)
            return;
        test.node.state = passed ? TestState::Passed : TestState::Failed;
        announce(test.node);
        m_shrunk.anyPassed = m_shrunk.anyPassed || passed;
        if (test.node.id == 0 && !passed)
            giveUp(test);
        else if (test.node.id != 0 && passed)
            turnAt(test);
        // A failed test may wait long behind a slow one, and needs its input no more.
        if (!passed)
            test.ifPassed.best.reset();
        while (!m_path.empty() && m_path.front()->node.state != TestState::Running)
            m_path.pop_front();
        ++m_outcomes;
        m_changed.notify_all();
    }

    void giveUp(const PathTest& original)
    {
        discardAfter(original);
        m_shrunk.conclusion = Conclusion::OriginalFails;
        m_isOver = true;
    }

    // Tests before this one may still be running. If one of them passes, the path turns again.
    void turnAt(const PathTest& test)
    {
        discardAfter(test);
        if (test.digest)
            m_failing.erase(*test.digest);
        m_frontier = test.ifPassed;
        if (m_frontier.best->size() > m_shrunk.best.size())
            return;
        m_shrunk.best = *m_frontier.best;
        if (m_speculation.onBetter)
            m_speculation.onBetter(m_shrunk.best);
    }

    void discardAfter(const PathTest& test)
    {
        for (; m_path.back().get() != &test; m_path.pop_back())
            discard(*m_path.back());
    }

    void discard(PathTest& test)
    {
        if (test.digest && test.node.state == TestState::Running)
            m_failing.erase(*test.digest);
        if (m_speculation.terminates)
            test.unwanted.request_stop();
        test.node.state = TestState::Discarded;
        ++m_shrunk.testsDiscarded;
        announce(test.node);
    }

    void announce(const TreeNode& node) const
    {
        if (m_speculation.onNode)
            m_speculation.onNode(node);
    }

    const Speculation& m_speculation;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    Shrunk m_shrunk;
    Frontier m_frontier;
    std::deque<std::shared_ptr<PathTest>> m_path; // from the earliest that is still running
    std::unordered_set<std::size_t> m_failing;
    std::size_t m_started = 0;
    std::size_t m_outcomes = 0;
    bool m_isOver = false;
};

} // namespace

Shrunk shrink(std::string_view original, const Speculation& speculation,
              const std::stop_token& stop)
{
    Speculator speculator(original, speculation);
    const int workers = workerCount(speculation.workers);
    try {
        inParallel(static_cast<std::size_t>(workers), workers, stop,
                   [&](std::size_t worker, const std::stop_token& abandon) {
                       speculator.work(worker, abandon);
                   });
    } catch (const Cancelled&) {
        if (!stop.stop_requested())
            throw;
    }
    return speculator.finish();
}

} // namespace assay
