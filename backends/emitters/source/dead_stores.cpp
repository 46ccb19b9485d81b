#include "backends/emitters/source/dead_stores.h"

namespace assay::source {
namespace {

// A loop is surveyed first, to learn what its next turn may read.
enum class Pass { Survey, Remove };

void add(Words& words, const Words& more)
{
    words.insert(more.begin(), more.end());
}

// What is live at the places to which control can leap.
struct Leaps {
    const Words& afterLoop;
    const Words& afterError;
};

Words liveBefore(Block& block, Words live, const Leaps& leaps, Pass pass);

Words liveBeforeLoop(Statement& loop, const Words& after, const Words& afterError, Pass pass)
{
    Words live = liveBefore(loop.body, after, {after, afterError}, Pass::Survey);
    add(live, after);
    if (pass == Pass::Remove)
        liveBefore(loop.body, live, {after, afterError}, pass);
    return live;
}

Words liveBeforeAttempt(Statement& attempt, const Words& after, const Leaps& leaps, Pass pass)
{
    Words afterError = liveBefore(attempt.otherwise, after, leaps, pass);
    add(afterError, leaps.afterError);
    return liveBefore(attempt.body, after, {leaps.afterLoop, afterError}, pass);
}

// Walks backwards with the variables whose present value may yet be read.
Words liveBefore(Block& block, Words live, const Leaps& leaps, Pass pass)
{
    for (auto at = block.end(); at != block.begin();) {
        --at;
        if (pass == Pass::Remove && !at->variable.empty() && !at->declares &&
            !live.contains(at->variable)) {
            if (at->ifUnread.empty()) {
                at = block.erase(at);
                continue;
            }
            Statement remainder = simple(at->ifUnread);
            remainder.places = std::move(at->places);
            *at = std::move(remainder);
        }
        if (at->form == Form::Store) {
            live.erase(at->variable);
        } else if (at->form == Form::If) {
            Words ifTaken = liveBefore(at->body, live, leaps, pass);
            live = liveBefore(at->otherwise, std::move(live), leaps, pass);
            live.merge(ifTaken);
        } else if (at->form == Form::Loop) {
            live = liveBeforeLoop(*at, live, leaps.afterError, pass);
        } else if (at->form == Form::Jumpable || at->form == Form::Try) {
            live = liveBeforeAttempt(*at, live, leaps, pass);
        } else if (at->form == Form::Scope) {
            live = liveBefore(at->body, std::move(live), leaps, pass);
        } else if (at->form == Form::Break) {
            add(live, leaps.afterLoop);
        }
        add(live, at->reads);
        add(live, leaps.afterError);
    }
    return live;
}

} // namespace

void removeDeadStores(Block& function)
{
    const Words none;
    liveBefore(function, {}, {none, none}, Pass::Remove);
}

} // namespace assay::source
