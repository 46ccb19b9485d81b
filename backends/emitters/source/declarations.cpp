#include "backends/emitters/source/declarations.h"

#include <algorithm>

namespace assay::source {
namespace {

bool mentions(const Block& block, const std::string& name);

bool mentionsItself(const Statement& statement, const std::string& name)
{
    return statement.variable == name || statement.reads.contains(name);
}

bool mentions(const Statement& statement, const std::string& name)
{
    return mentionsItself(statement, name) || mentions(statement.body, name) ||
           mentions(statement.otherwise, name);
}

bool mentions(const Block& block, const std::string& name)
{
    return std::ranges::any_of(block, [&](const Statement& each) { return mentions(each, name); });
}

bool holdsStep(const Statement& statement)
{
    const auto isStep = [](const Place& place) { return place.kind == PlaceKind::Step; };
    return statement.form == Form::Raw || std::ranges::any_of(statement.places, isStep) ||
           std::ranges::any_of(statement.body, holdsStep) ||
           std::ranges::any_of(statement.otherwise, holdsStep);
}

bool initialises(const Statement& statement, const std::string& name)
{
    return statement.form == Form::Store && statement.variable == name &&
           !statement.reads.contains(name);
}

struct Site {
    Block* block = nullptr;
    Block::iterator before;
};

// The first mention in the smallest block that holds them all.
std::optional<Site> siteFor(Block& block, const Local& local)
{
    const auto mentionsIt = [&](const Statement& each) { return mentions(each, local.name); };
    const auto first = std::ranges::find_if(block, mentionsIt);
    if (first == block.end())
        return std::nullopt;

    const Site here{&block, first};
    const bool inBody = mentions(first->body, local.name);
    if (mentionsItself(*first, local.name) || (inBody && mentions(first->otherwise, local.name)) ||
        std::any_of(first + 1, block.end(), mentionsIt) ||
        (local.lent && std::any_of(first + 1, block.end(), holdsStep)))
        return here;

    const Site inner = *siteFor(inBody ? first->body : first->otherwise, local);
    const bool outlivesTurn = local.lent || !initialises(*inner.before, local.name);
    return first->form == Form::Loop && outlivesTurn ? here : inner;
}

} // namespace

void placeSetup(Block& function, const Local& local)
{
    if (const auto site = siteFor(function, local))
        site->block->insert(site->before, local.setup.begin(), local.setup.end());
}

void declare(Block& function, const Local& local)
{
    auto site = siteFor(function, local);
    if (!site)
        return;
    if (initialises(*site->before, local.name)) {
        site->before->form = Form::Simple;
        site->before->text = local.declaration + " = " + site->before->text;
    } else {
        const std::string initialiser = local.zero.empty() ? "" : " = " + local.zero;
        site->before = site->block->insert(site->before, simple(local.declaration + initialiser));
    }
    if (local.place)
        site->before->places.push_back(*local.place);
}

} // namespace assay::source
