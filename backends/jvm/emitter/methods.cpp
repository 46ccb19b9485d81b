#include "backends/jvm/emitter/methods.h"

#include "backends/jvm/emitter/spelling.h"

#include <span>
#include <sstream>

namespace assay::java {
namespace {

// A term or a statement is about two bytes of code, and twice that once a fuzzer has been at it.
constexpr int heaviestSingleMethod = 300;
constexpr int heaviestBlock = 900;
constexpr int heaviestUnnamedStep = 12;
constexpr std::size_t mostParameters = 100;

int weightOf(std::span<const JavaStatement> statements)
{
    int weight = 0;
    for (const JavaStatement& statement : statements) {
        forEachWithin(statement, [&](const JavaStatement& each) {
            weight += each.act == Act::Closing ? 10 : 1;
            forEachTerm(each.value, [&](const JavaTerm&) { ++weight; });
        });
    }
    return weight;
}

bool jumpsOut(const JavaStatement& statement, bool isInLoop)
{
    const auto inner = [&](const JavaStatement& each) {
        return jumpsOut(each, isInLoop || statement.act == Act::Loop);
    };
    return statement.act == Act::Return || (statement.act == Act::Break && !isInLoop) ||
           std::ranges::any_of(statement.body, inner) ||
           std::ranges::any_of(statement.otherwise, inner);
}

// Consecutive statements, as a method would have them.
struct Excerpt {
    Locals declared;
    Locals borrowed;
    bool canMove = true; // it neither jumps out nor sets what it has borrowed

    void add(const JavaStatement& statement)
    {
        forEachWithin(statement, [&](const JavaStatement& each) {
            if (each.declares || each.act == Act::Loop)
                declared.insert(each.local);
            canMove = canMove && (each.act != Act::Set || declared.contains(each.local));
        });
        for (const int local : localsOf(statement)) {
            if (!declared.contains(local))
                borrowed.insert(local);
        }
        canMove = canMove && !jumpsOut(statement, false) && borrowed.size() <= mostParameters;
    }
};

// `maybe_Reader_Reader_2` gives tryReader.
std::string methodNameFor(std::string_view step)
{
    std::string name = "try";
    std::string previous = "maybe";
    std::istringstream parts{std::string(step)};
    for (std::string part; std::getline(parts, part, '_'); previous = part) {
        if (part != previous && part.find_first_not_of("0123456789") != std::string::npos)
            name += upperCamelCase(part);
    }
    constexpr std::size_t longest = 80;
    return name == "try" ? "tryStep" : name.substr(0, longest);
}

enum class Grouped { OptionalSteps, AnySteps };

class MethodSplitter {
public:
    void split(JavaBlock& block)
    {
        for (JavaStatement& statement : block) {
            const std::size_t position = m_methods.size();
            split(statement.body);
            split(statement.otherwise);
            if (statement.isOptional && weightOf(statement.body) > heaviestUnnamedStep)
                nameStep(statement, position);
        }
        if (weightOf(block) > heaviestBlock) // the main path stays in sight if it can
            group(block, Grouped::OptionalSteps);
        for (int before = 0; weightOf(block) > heaviestBlock && weightOf(block) != before;) {
            before = weightOf(block);
            group(block, Grouped::AnySteps);
        }
    }

    std::vector<HarnessMethod> methods() && { return std::move(m_methods); }

private:
    JavaStatement callOf(const std::string& stem, const Locals& parameters, JavaBlock body,
                         std::size_t position)
    {
        std::string name = stem;
        for (int number = 2; !m_names.insert(name).second; ++number)
            name = stem + std::to_string(number);
        JavaTerm call = helperTerm("void", name);
        for (const int local : parameters)
            call.operands.push_back({.operation = Operation::Local, .local = local});
        m_methods.insert(m_methods.begin() + static_cast<std::ptrdiff_t>(position),
                         {name, parameters, std::move(body)});
        return doing(std::move(call));
    }

    void nameStep(JavaStatement& step, std::size_t position)
    {
        Excerpt excerpt;
        for (const JavaStatement& statement : step.body)
            excerpt.add(statement);
        if (excerpt.canMove)
            step.body = {
                callOf(methodNameFor(step.step), excerpt.borrowed, std::move(step.body), position)};
    }

    // The end of the longest run from `start` that can be a method, and what that borrows.
    static std::pair<std::size_t, Locals> runFrom(const JavaBlock& block, std::size_t start,
                                                  const std::map<int, std::size_t>& lastUses,
                                                  Grouped grouped)
    {
        std::pair<std::size_t, Locals> longest{start, {}};
        Excerpt excerpt;
        int weight = 0;
        std::size_t neededUntil = start;
        for (std::size_t at = start; at < block.size(); ++at) {
            excerpt.add(block[at]);
            weight += weightOf({&block[at], 1});
            if (!excerpt.canMove || (grouped == Grouped::OptionalSteps && !block[at].isOptional) ||
                (weight > heaviestBlock && at > start))
                break;
            if (block[at].declares)
                neededUntil = std::max(neededUntil, lastUses.at(block[at].local));
            if (neededUntil <= at && weight > heaviestBlock / 10 + 2 * std::ssize(excerpt.borrowed))
                longest = {at + 1, excerpt.borrowed};
        }
        return longest;
    }

    void group(JavaBlock& block, Grouped wanted)
    {
        std::map<int, std::size_t> lastUses;
        for (std::size_t at = 0; at < block.size(); ++at) {
            for (const int local : localsOf(block[at]))
                lastUses[local] = at;
        }
        JavaBlock grouped;
        for (std::size_t start = 0; start < block.size();) {
            const auto [end, borrowed] = runFrom(block, start, lastUses, wanted);
            if (end == start) {
                grouped.push_back(std::move(block[start++]));
                continue;
            }
            JavaBlock body;
            std::ranges::move(std::span(block).subspan(start, end - start),
                              std::back_inserter(body));
            const char* stem = wanted == Grouped::OptionalSteps ? "optionalSteps" : "steps";
            grouped.push_back(callOf(stem, borrowed, std::move(body), m_methods.size()));
            start = end;
        }
        block = std::move(grouped);
    }

    std::vector<HarnessMethod> m_methods;
    std::set<std::string> m_names;
};

} // namespace

std::vector<HarnessMethod> splitIntoMethods(JavaRoutine& routine)
{
    MethodSplitter splitter;
    if (weightOf(routine.body) > heaviestSingleMethod)
        splitter.split(routine.body);
    return std::move(splitter).methods();
}

} // namespace assay::java
