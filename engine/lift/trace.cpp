#include "engine/lift/trace.h"

#include <map>

namespace assay::usage {
namespace {

constexpr std::size_t largestTerm = 64;

std::size_t sizeOfTerm(const Term& term)
{
    std::size_t size = 1;
    for (const Term& part : term.parts)
        size += sizeOfTerm(part);
    return size;
}

using Known = std::optional<std::int64_t>;

Known evaluateOperator(const std::string& spelling, const std::vector<Known>& operands)
{
    const Known left = operands.front();
    const Known right = operands.back();
    if (spelling == "&&" && (left == 0 || right == 0))
        return 0;
    if (spelling == "||" && (left.value_or(0) != 0 || right.value_or(0) != 0))
        return 1;
    if (!left || !right)
        return std::nullopt;
    const std::map<std::string_view, bool> answers{{"!", *left == 0},       {"&&", true},
                                                   {"||", false},           {"==", *left == *right},
                                                   {"!=", *left != *right}, {"<", *left < *right},
                                                   {"<=", *left <= *right}, {">", *left > *right},
                                                   {">=", *left >= *right}};
    const auto answer = answers.find(spelling);
    return answer == answers.end() ? std::nullopt : Known(answer->second);
}

} // namespace

std::vector<const Event*> allEvents(const std::vector<Event>& events)
{
    std::vector<const Event*> all;
    for (const Event& event : events) {
        all.push_back(&event);
        std::ranges::copy(allEvents(event.body), std::back_inserter(all));
        std::ranges::copy(allEvents(event.otherwise), std::back_inserter(all));
    }
    return all;
}

Known evaluate(const Term& term, std::optional<std::pair<int, std::int64_t>> assumed)
{
    switch (term.holds) {
    case Holds::Null:
    case Holds::Literal:
        return term.number;
    case Holds::Text:
    case Holds::Function:
    case Holds::Object:
    case Holds::Memory:
    case Holds::Address:
    case Holds::Stream:
        return 1;
    case Holds::Result:
        if (assumed && assumed->first == term.event)
            return assumed->second;
        [[fallthrough]];
    case Holds::Written:
        return term.isPointer ? Known(1) : std::nullopt;
    case Holds::Operator: {
        std::vector<Known> operands;
        operands.reserve(term.parts.size());
        for (const Term& part : term.parts)
            operands.push_back(evaluate(part, assumed));
        return evaluateOperator(term.text, operands);
    }
    default:
        return std::nullopt;
    }
}

Term operatorTerm(std::string spelling, std::vector<Term> parts)
{
    Term term{.holds = Holds::Operator, .text = std::move(spelling), .parts = std::move(parts)};
    return sizeOfTerm(term) <= largestTerm ? term : Term();
}

Term numberTerm(std::int64_t number)
{
    return {.holds = Holds::Literal,
            .literal = value::Number{std::to_string(number)},
            .number = number};
}

std::string identityOfResult(int event)
{
    return "#" + std::to_string(event);
}

std::string identityOfWritten(int event, const std::string& parameter)
{
    return identityOfResult(event) + " " + parameter;
}

std::string identityOf(const Term& term)
{
    switch (term.holds) {
    case Holds::Object:
    case Holds::Memory:
        return term.text;
    case Holds::Result:
        return identityOfResult(term.event);
    case Holds::Written:
        return identityOfWritten(term.event, term.text);
    case Holds::Address:
    case Holds::Field:
        return identityOf(term.parts.front());
    default:
        return {};
    }
}

std::vector<std::string> releasedBy(const Event& call)
{
    std::vector<std::string> released;
    for (std::size_t at = 0; call.function && at < call.function->parameters.size(); ++at) {
        if (call.function->contract.has(call.function->parameters[at].name, Property::Released))
            released.push_back(identityOf(call.terms[at]));
    }
    std::erase(released, "");
    return released;
}

} // namespace assay::usage
