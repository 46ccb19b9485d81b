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

// What keeps a variable out of the smallest block that holds all its mentions.
struct Needs {
    bool laterSteps = false; // it must last while any step is yet to run
    bool laterTurns = false; // it must last from one turn of a loop to the next
    bool isRemade = false;   // it needs no value from an earlier turn, though it is read first
};

// The first mention in the smallest block that holds them all.
std::optional<Site> siteFor(Block& block, const std::string& name, const Needs& needs)
{
    const auto mentionsIt = [&](const Statement& each) { return mentions(each, name); };
    const auto first = std::ranges::find_if(block, mentionsIt);
    if (first == block.end())
        return std::nullopt;

    const Site here{&block, first};
    const bool inBody = mentions(first->body, name);
    const auto stepsFollow = [&] {
        return first->form == Form::Scope || std::any_of(first + 1, block.end(), holdsStep);
    };
    if (mentionsItself(*first, name) || (inBody && mentions(first->otherwise, name)) ||
        (needs.laterSteps && stepsFollow()) || std::any_of(first + 1, block.end(), mentionsIt))
        return here;

    const Site inner = *siteFor(inBody ? first->body : first->otherwise, name, needs);
    const bool outlivesTurn =
        needs.laterTurns || !(needs.isRemade || initialises(*inner.before, name));
    return first->form == Form::Loop && outlivesTurn ? here : inner;
}

struct FirstUse {
    Site site;
    bool inLoop = false;
};

// The mentions that control can reach without having passed another, the inner ones first.
void collectFirstUses(Block& block, const std::string& name, bool inLoop,
                      std::vector<FirstUse>& found)
{
    for (auto at = block.begin(); at != block.end(); ++at) {
        if (mentionsItself(*at, name)) {
            found.push_back({{&block, at}, inLoop});
            return;
        }
        collectFirstUses(at->body, name, inLoop || at->form == Form::Loop, found);
        collectFirstUses(at->otherwise, name, inLoop, found);
    }
}

void placeAtFirstUses(Block& function, const Local& local)
{
    std::vector<FirstUse> uses;
    collectFirstUses(function, local.name, false, uses);
    const bool runsOnce = uses.size() == 1 && !uses.front().inLoop;
    const Block setup = runsOnce ? local.setup : Block{ifThen("!" + local.name, local.setup)};
    // An insertion moves the blocks inside the one that takes it, which have had theirs by then.
    for (const FirstUse& use : uses)
        use.site.block->insert(use.site.before, setup.begin(), setup.end());
}

} // namespace

void placeSetup(Block& function, const Local& local)
{
    if (local.timing == Timing::FirstUse) {
        placeAtFirstUses(function, local);
        return;
    }
    const Needs needs{.laterTurns = local.lent, .isRemade = local.timing == Timing::Anytime};
    if (const auto site = siteFor(function, local.name, needs))
        site->block->insert(site->before, local.setup.begin(), local.setup.end());
}

void declare(Block& function, const Local& local)
{
    auto site = siteFor(function, local.name, {local.lent, local.lent});
    if (!site || local.declaration.empty())
        return;
    if (initialises(*site->before, local.name)) {
        site->before->form = Form::Simple;
        site->before->text = local.declaration + " = " + site->before->text;
    } else {
        const std::string initialiser = local.zero.empty() ? "" : " = " + local.zero;
        site->before = site->block->insert(site->before, simple(local.declaration + initialiser));
    }
    site->before->variable = local.name;
    site->before->declares = true;
    if (local.place)
        site->before->places.push_back(*local.place);
}

} // namespace assay::source
