#include "backends/emitters/c/attempts.h"

#include "backends/emitters/c/stubs.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

// A number or a pointer changes only by a store, unless its address is taken.
bool mayChangeUnseen(const Local& local, const Statement& statement)
{
    const bool isScalar = local.zero == "0" || local.zero == "NULL";
    return !isScalar || statement.text.find("&" + local.name) != std::string::npos || local.lent;
}

Block pinsFor(Block& body, const std::map<std::string_view, const Local*>& locals)
{
    Words changed;
    Words declared;
    forEachStatement(body, [&](const Statement& each) {
        (each.declares ? declared : changed).insert(each.variable);
        for (const std::string& word : each.reads) {
            if (const auto local = locals.find(word);
                local != locals.end() && mayChangeUnseen(*local->second, each))
                changed.insert(word);
        }
    });
    Block pins;
    for (const std::string& name : changed) {
        if (locals.contains(name) && !declared.contains(name))
            pins.push_back(simple("FUZZ_PIN(" + name + ")"));
    }
    return pins;
}

void pin(Block& block, const std::map<std::string_view, const Local*>& locals)
{
    for (std::size_t at = 0; at < block.size(); ++at) {
        const Block pins =
            block[at].form == Form::Jumpable ? pinsFor(block[at].body, locals) : Block();
        pin(block[at].body, locals);
        pin(block[at].otherwise, locals);
        block.insert(block.begin() + static_cast<std::ptrdiff_t>(at), pins.begin(), pins.end());
        at += pins.size();
    }
}

} // namespace

bool expectsJump(const Plan& plan, const Attempt& attempt)
{
    return attempt.catches.empty() || attempt.jumpBuffer ||
           std::ranges::any_of(plan.stubs, mayJump);
}

bool holdsJumpTarget(const Plan& plan, const Sequence& steps)
{
    return std::ranges::any_of(allSteps(steps), [&](const Step* step) {
        const auto* attempt = std::get_if<Attempt>(&step->action);
        return attempt && expectsJump(plan, *attempt);
    });
}

Statement afterSetjmp(const std::string& buffer, Block body, Block onError)
{
    Statement made =
        ifThen("setjmp(*fuzz_enter(" + buffer + ")) == 0", std::move(body), std::move(onError));
    made.form = Form::Jumpable;
    return made;
}

Statement tried(std::vector<std::string> exceptions, Block body, Block onError)
{
    Statement made = statement(Form::Try, "catch");
    made.items = std::move(exceptions);
    made.body = std::move(body);
    made.otherwise = std::move(onError);
    return made;
}

Statement closeAttempts(int leftOpen)
{
    return simple(fmt::format("fuzz_unwind({})", leftOpen));
}

void pinAcrossJumps(Block& function, const Variables& variables)
{
    std::map<std::string_view, const Local*> locals;
    for (const Local& local : variables.locals()) {
        if (!wordsIn(local.declaration).contains("static"))
            locals[local.name] = &local;
    }
    pin(function, locals);
}

} // namespace assay::source
