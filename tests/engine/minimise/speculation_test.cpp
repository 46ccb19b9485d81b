#include "engine/minimise/speculation.h"

#include "engine/minimise/live_feed.h"
#include "model/message/error.h"

#include <doctest/doctest.h>
#include <latch>
#include <random>
#include <set>
#include <thread>

namespace assay::test {
namespace {

using Interest = std::function<bool(const std::string&)>;

std::string joined(std::span<const std::string_view> pieces)
{
    std::string bytes;
    for (const std::string_view piece : pieces)
        bytes += piece;
    return bytes;
}

Speculation speculationOn(const Interest& interest, int workers, BisectionOptions options = {})
{
    return {.passes = [=](std::size_t, std::span<const std::string_view> pieces,
                          const std::stop_token&) { return interest(joined(pieces)); },
            .bisection = options,
            .workers = workers};
}

std::string shrunk(const std::string& input, const Interest& interest,
                   BisectionOptions options = {})
{
    return shrink(input, speculationOn(interest, 1, options), {}).best.bytes();
}

Interest holding(const std::string& part)
{
    return [=](const std::string& bytes) { return bytes.find(part) != std::string::npos; };
}

// One cut at a time on a plain string, with nothing remembered.
std::string shrunkByHand(std::string best, const Interest& interest, BisectionOptions options)
{
    Bisection bisection(options, best.size());
    const auto zero = static_cast<char>(options.zeroChar);
    while (const std::optional<Cut> cut = bisection.next(Splice(best, zero))) {
        std::string candidate = best;
        candidate.replace(cut->offset, cut->length, cut->kind == CutKind::Zero ? cut->length : 0,
                          zero);
        if (interest(candidate)) {
            best = candidate;
            bisection.keep(*cut);
        }
    }
    return best;
}

void waitUntilUnwanted(const std::stop_token& unwanted)
{
    while (!unwanted.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    throw Cancelled();
}

TEST_CASE("any number of workers gives what one cut at a time would")
{
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        std::mt19937_64 random(seed);
        std::string input(random() % 100, ' ');
        std::ranges::generate(input, [&] { return " abc"[random() % 4]; });
        const BisectionOptions options{.stable = random() % 2 == 0, .zeroChar = ' '};
        const bool terminates = random() % 2 == 0;
        const std::size_t salt = random();
        const std::size_t oneIn = 2 + random() % 7;
        // Erratic, so that any other order of cuts ends elsewhere. Tests overtake one another.
        const Interest interest = [&](const std::string& bytes) {
            const std::size_t digest = std::hash<std::string>()(bytes) ^ salt;
            return bytes == input || (!bytes.empty() && digest % oneIn == 0);
        };
        const Interest slowed = [&](const std::string& bytes) {
            std::this_thread::sleep_for(
                std::chrono::microseconds(std::hash<std::string>()(bytes) / 16 % 200));
            return interest(bytes);
        };
        const std::string expected = shrunkByHand(input, interest, options);
        for (const int workers : {1, 2, 7}) {
            Speculation speculation = speculationOn(slowed, workers, options);
            speculation.terminates = terminates;
            CHECK(shrink(input, speculation, {}).best.bytes() == expected);
        }
    }
}

TEST_CASE("what is not needed is removed, and what only takes up room is zeroed")
{
    const std::string input = std::string(500, 'x') + "BUG" + std::string(300, 'y');
    CHECK(shrunk(input, holding("BUG")) == "BUG");
    const Interest atOffsetFour = [](const std::string& bytes) { return bytes.find('B') == 4; };
    CHECK(shrunk("abcdBefgh", atOffsetFour) == std::string("\0\0\0\0B", 5));
    CHECK(shrunk("abcdBefgh", atOffsetFour, {.zeroChar = '.'}) == "....B");
}

TEST_CASE("a stable run removes what zeroing has freed")
{
    // The first byte says how many must follow.
    const Interest counted = [](const std::string& bytes) {
        return bytes.size() >= 2 && bytes.back() == '!' && bytes[0] < 10 &&
               std::ssize(bytes) >= bytes[0] + 2;
    };
    CHECK(shrunk("\3abc!", counted).size() == 5);
    CHECK(shrunk("\3abc!", counted, {.stable = true}).size() == 2);
}

TEST_CASE("a skip multiplier spares the small chunks")
{
    const std::string input(64, 'x');
    const Interest halfAndOne = [](const std::string& bytes) { return bytes.size() > 32; };
    CHECK(shrunk(input, halfAndOne).size() == 33);
    CHECK(shrunk(input, halfAndOne, {.bisectSkip = 0.2}).size() == 48);
    CHECK(std::ranges::count(
              shrunk(input,
                     [](const std::string& bytes) { return bytes.size() == 64 && bytes[0] == 'x'; },
                     {.zeroSkip = 0.2}),
              'x') == 16);
}

TEST_CASE("no candidate is tested twice")
{
    std::multiset<std::string> tested;
    shrunk("aaaaaaaaBUGaaaaaaaa",
           [&](const std::string& bytes) {
               tested.insert(bytes);
               return holding("aaBUG")(bytes);
           },
           {.stable = true});
    CHECK(std::ranges::adjacent_find(tested) == tested.end());
}

TEST_CASE("workers test at once, and a pass ends the tests that assumed a failure")
{
    // Removing "a" passes, but only once the removal of "b" has started.
    std::latch hasStarted(1);
    Speculation speculation{.workers = 2, .verifies = false};
    speculation.passes = [&](std::size_t, std::span<const std::string_view> pieces,
                             const std::stop_token& unwanted) {
        const std::string bytes = joined(pieces);
        if (bytes == "a") {
            hasStarted.count_down();
            waitUntilUnwanted(unwanted);
        }
        if (bytes == "b")
            hasStarted.wait();
        return bytes == "b";
    };
    const Shrunk result = shrink("ab", speculation, {});
    CHECK(result.best.bytes() == "b");
    CHECK(result.testsDiscarded == 1);
}

TEST_CASE("a stop keeps the best so far")
{
    std::stop_source stop;
    Speculation speculation = speculationOn(holding("B"), 1);
    speculation.onBetter = [&](const Splice&) { stop.request_stop(); };
    const Shrunk result = shrink("1234567B", speculation, stop.get_token());
    CHECK(result.conclusion == Conclusion::Stopped);
    CHECK(result.best.bytes() == "567B");
}

TEST_CASE("an original that fails ends the work, and a test's error is passed on")
{
    CHECK(shrink("abc", speculationOn(holding("z"), 3), {}).conclusion ==
          Conclusion::OriginalFails);
    const Interest broken = [](const std::string& bytes) {
        return bytes.size() == 3 ? true : throw std::runtime_error("broken");
    };
    CHECK_THROWS_AS(shrink("abc", speculationOn(broken, 3), {}), std::runtime_error);
}

TEST_CASE("a candidate points into the original, and copies none of it")
{
    const std::string input = "0123456789";
    const Splice candidate =
        Splice(input, '-').after({CutKind::Remove, 2, 3}).after({CutKind::Zero, 1, 2});
    CHECK(candidate.bytes() == "0--6789");
    CHECK((candidate.pieces().back().data() == input.data() + 6));
}

TEST_CASE("a live feed rebuilds the tree, however it is broken up")
{
    BisectionTree tree;
    std::string feed = feedOpening("two\nlines") + "news from a later release\n";
    Speculation speculation = speculationOn(holding("B"), 3);
    speculation.onNode = [&](const TreeNode& node) {
        tree.update(node);
        feed += feedOf(node);
    };
    const Shrunk result = shrink("12345B78", speculation, {});
    FeedReader reader;
    for (const char byte : feed + feedOfEnd(RunEnd::Done, "All done."))
        reader.read({&byte, 1});
    CHECK(std::ssize(tree.nodes()) == result.testsRun);
    CHECK(reader.run().tree.nodes() == tree.nodes());
    CHECK(reader.run().title == "two\\x0alines");
    CHECK(reader.run().end == RunEnd::Done);
}

} // namespace
} // namespace assay::test
