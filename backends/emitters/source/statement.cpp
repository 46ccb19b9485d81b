#include "backends/emitters/source/statement.h"

#include <algorithm>
#include <fmt/format.h>

namespace assay::source {
namespace {

void collectReads(const Block& block, Words& reads)
{
    for (const Statement& each : block) {
        reads.insert(each.reads.begin(), each.reads.end());
        collectReads(each.body, reads);
        collectReads(each.otherwise, reads);
    }
}

} // namespace

Statement statement(Form form, std::string text)
{
    Words reads = form == Form::Comment || form == Form::Label ? Words() : wordsIn(text);
    return {form, std::move(text), std::move(reads)};
}

Statement simple(std::string text)
{
    return statement(Form::Simple, std::move(text));
}

Statement store(std::string variable, std::string value, std::string ifUnread)
{
    Statement made = statement(Form::Store, std::move(value));
    made.variable = std::move(variable);
    made.ifUnread = std::move(ifUnread);
    return made;
}

Statement update(std::string variable, std::string_view operation, std::string_view amount)
{
    Statement made = statement(Form::Update, fmt::format("{} {} {}", variable, operation, amount));
    made.variable = std::move(variable);
    return made;
}

Statement table(std::string declaration, std::vector<std::string> items)
{
    Statement made = statement(Form::Table, std::move(declaration));
    for (const std::string& item : items)
        made.reads.merge(wordsIn(item));
    made.items = std::move(items);
    return made;
}

Statement ifThen(std::string condition, Block body, Block otherwise)
{
    Statement made = statement(Form::If, std::move(condition));
    made.body = std::move(body);
    made.otherwise = std::move(otherwise);
    return made;
}

Statement scope(Block body)
{
    Statement made = statement(Form::Scope);
    made.body = std::move(body);
    return made;
}

void append(Block& block, Block more)
{
    std::ranges::move(more, std::back_inserter(block));
}

Block standingFor(const Place& place, Block block)
{
    for (Statement& each : block)
        each.places.push_back(place);
    return block;
}

void forEachStatement(Block& block, const std::function<void(Statement&)>& visit)
{
    for (Statement& each : block) {
        visit(each);
        forEachStatement(each.body, visit);
        forEachStatement(each.otherwise, visit);
    }
}

Words readsOf(const Block& block)
{
    Words reads;
    collectReads(block, reads);
    return reads;
}

} // namespace assay::source
