#include "engine/lift/literal_flow.h"

#include "engine/run/lines.h"

namespace assay::usage {
namespace {

constexpr int longestFlow = 12;
constexpr auto copiers = words("memcpy", "memmove", "strcpy", "strncpy", "strcat");
constexpr auto viewers =
    words("strdup", "fmemopen", "std::basic_string::c_str", "std::basic_string::data",
          "std::basic_istringstream::basic_istringstream");

} // namespace

LiteralFlow::LiteralFlow(const Index& index) : m_index(index)
{
    for (const File& file : index.files()) {
        for (const Node& global : file.globals)
            record(global, file, {});
    }
    for (const RoutineInFile& each : index.routines()) {
        forEachNode(each.routine->body,
                    [&](const Node& node) { record(node, *each.file, each.routine->name); });
    }
}

void LiteralFlow::record(const Node& node, const File& file, const std::string& routine)
{
    const bool isCall = node.syntax == Syntax::Call;
    if (node.syntax == Syntax::Assign ||
        (isCall && node.parts.size() > 1 && isAnyOf(node.text, copiers))) {
        store(node.parts[0], file, {&node.parts[1], &file});
    } else if (node.syntax == Syntax::Return && !node.parts.empty()) {
        m_sources[{&file, routine + "()"}].push_back({node.parts.data(), &file});
    } else if (const RoutineInFile* helper = isCall ? m_index.helperFor(node, file) : nullptr) {
        for (std::size_t at = 0; at < helper->routine->parameters.size(); ++at)
            store(helper->routine->parameters[at], *helper->file, {&node.parts[at], &file});
    }
}

void LiteralFlow::store(const Node& target, const File& file, Source source)
{
    if (target.syntax == Syntax::Variable)
        m_sources[{&file, target.text}].push_back(source);
    else if (target.syntax == Syntax::Field)
        m_sources[{&file, "." + target.text}].push_back(source);
    else if (target.syntax == Syntax::Element && !target.parts.empty())
        store(target.parts.front(), file, source);
}

void LiteralFlow::follow(const Holder& holder, Followed& followed, int depth,
                         std::vector<Source>& found) const
{
    const auto sources = m_sources.find(holder);
    if (sources == m_sources.end() || depth >= longestFlow || !followed.insert(holder).second)
        return;
    for (const Source source : sources->second)
        collect(source, followed, depth + 1, found);
}

// A member of the lists that the first part may hold. A piece of a text stands for the text.
void LiteralFlow::collectInside(Source source, Followed& followed, int depth,
                                std::vector<Source>& found) const
{
    const Node& node = *source.node;
    const auto position = static_cast<std::size_t>(node.number);
    std::vector<Source> wholes;
    collect({node.parts.data(), source.file}, followed, depth, wholes);
    while (!wholes.empty()) {
        const auto [whole, file] = wholes.back();
        wholes.pop_back();
        const bool isTable =
            !whole->parts.empty() && std::ranges::all_of(whole->parts, [](const Node& part) {
                return part.syntax == Syntax::List;
            });
        if (whole->syntax != Syntax::List) {
            if (node.syntax == Syntax::Element)
                found.push_back({whole, file});
        } else if (node.syntax == Syntax::Element || isTable) {
            for (const Node& part : whole->parts)
                collect({&part, file}, followed, depth + 1,
                        node.syntax == Syntax::Field ? wholes : found);
        } else if (position < whole->parts.size()) {
            collect({&whole->parts[position], file}, followed, depth + 1, found);
        }
    }
}

void LiteralFlow::collect(Source source, Followed& followed, int depth,
                          std::vector<Source>& found) const
{
    const Node& node = *source.node;
    const auto collectPart = [&](std::size_t at) {
        if (at < node.parts.size())
            collect({&node.parts[at], source.file}, followed, depth, found);
    };
    switch (node.syntax) {
    case Syntax::Text:
    case Syntax::Number:
    case Syntax::Real:
    case Syntax::List:
        found.push_back(source);
        break;
    case Syntax::Variable:
        follow({source.file, node.text}, followed, depth, found);
        break;
    case Syntax::Field:
        follow({source.file, "." + node.text}, followed, depth, found);
        [[fallthrough]];
    case Syntax::Element:
        if (!node.parts.empty())
            collectInside(source, followed, depth, found);
        break;
    case Syntax::Address:
        collectPart(0);
        break;
    case Syntax::If:
    case Syntax::Assign:
        collectPart(1);
        collectPart(2);
        break;
    case Syntax::Operator:
        if (node.text == "|") {
            collectPart(0);
            collectPart(1);
        } else if (node.text == "+" && source.file->types[node.parts[0].type].isPointer()) {
            collectPart(0);
        }
        break;
    case Syntax::Call:
        if (const RoutineInFile* helper = m_index.helperFor(node, *source.file))
            follow({helper->file, node.text + "()"}, followed, depth, found);
        else if (isAnyOf(node.text, viewers))
            collectPart(0);
        break;
    default:
        break;
    }
}

std::vector<const Node*> LiteralFlow::literalsOf(const Node& expression, const File& file) const
{
    Followed followed;
    std::vector<Source> found;
    collect({&expression, &file}, followed, 0, found);
    std::vector<const Node*> literals;
    std::ranges::transform(found, std::back_inserter(literals), &Source::node);
    return literals;
}

} // namespace assay::usage
