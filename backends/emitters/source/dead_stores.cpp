#include "backends/emitters/source/dead_stores.h"

namespace assay::source {
namespace {

// A loop is surveyed first, to learn what its next turn may read.
enum class Pass { Survey, Remove };

void add(Words& words, const Words& more)
{
    words.insert(more.begin(), more.end());
}

Words liveBefore(Block& block, Words live, const Words& afterLoop, Pass pass);

Words liveBeforeLoop(Statement& loop, const Words& after, Pass pass)
{
    Words live = liveBefore(loop.body, after, after, Pass::Survey);
    add(live, after);
    if (pass == Pass::Remove)
        liveBefore(loop.body, live, after, pass);
    return live;
}

// Walks backwards with the variables whose present value may yet be read.
Words liveBefore(Block& block, Words live, const Words& afterLoop, Pass pass)
{
    for (auto at = block.end(); at != block.begin();) {
        --at;
        if (pass == Pass::Remove && !at->variable.empty() && !live.contains(at->variable)) {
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
            Words ifTaken = liveBefore(at->body, live, afterLoop, pass);
            live = liveBefore(at->otherwise, std::move(live), afterLoop, pass);
            live.merge(ifTaken);
        } else if (at->form == Form::Loop) {
            live = liveBeforeLoop(*at, live, pass);
        } else if (at->form == Form::Break) {
            add(live, afterLoop);
        }
        add(live, at->reads);
    }
    return live;
}

} // namespace

void removeDeadStores(Block& function)
{
    liveBefore(function, {}, {}, Pass::Remove);
}

} // namespace assay::source
