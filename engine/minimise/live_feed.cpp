#include "engine/minimise/live_feed.h"

#include "model/text/printable.h"

#include <fmt/format.h>
#include <sstream>
#include <utility>

namespace assay {
namespace {

constexpr std::string_view opening = "assay-minimisation-1";

std::string restOf(std::istream& line)
{
    std::string rest;
    std::getline(line >> std::ws, rest);
    return rest;
}

std::optional<TreeNode> nodeIn(std::istream& line)
{
    TreeNode node;
    bool zeroes = false;
    std::string word;
    line >> node.id >> node.parent >> node.source >> zeroes >> node.cut.offset >> node.cut.length >>
        node.size >> word;
    const std::optional<TestState> state = fromWord<TestState>(word);
    if (!state)
        return std::nullopt;
    node.cut.kind = zeroes ? CutKind::Zero : CutKind::Remove;
    node.state = *state;
    return node;
}

} // namespace

std::string feedOpening(std::string_view title)
{
    return fmt::format("{} {}\n", opening, printable(title));
}

std::string feedOf(const TreeNode& node)
{
    return fmt::format("test {} {} {} {:d} {} {} {} {}\n", node.id, node.parent, node.source,
                       node.cut.kind == CutKind::Zero, node.cut.offset, node.cut.length, node.size,
                       wordFor(node.state));
}

std::string feedOfWarning(std::string_view words)
{
    return fmt::format("warning {}\n", printable(words));
}

std::string feedOfEnd(RunEnd end, std::string_view words)
{
    return fmt::format("{} {}\n", wordFor(end), printable(words));
}

void FeedReader::read(std::string_view bytes)
{
    for (const char byte : bytes) {
        if (byte == '\n')
            readLine(std::exchange(m_unfinished, {}));
        else
            m_unfinished += byte;
    }
}

void FeedReader::readLine(const std::string& line)
{
    std::istringstream words(line);
    std::string tag;
    words >> tag;
    if (tag == opening) {
        m_run.title = restOf(words);
    } else if (tag == "test") {
        if (const std::optional<TreeNode> node = nodeIn(words))
            m_run.tree.update(*node);
    } else if (tag == "warning" || fromWord<RunEnd>(tag)) {
        m_run.lastWords = restOf(words);
        m_run.end = fromWord<RunEnd>(tag);
    }
}

} // namespace assay
