// The body of a C function as a small tree, so that it can be tidied before it is written.
#pragma once

#include "backends/emitters/source/tokens.h"
#include "model/plan/place.h"

#include <functional>

namespace assay::source {

enum class Form {
    Simple,   // `text;`
    Store,    // `variable = text;`
    Update,   // `text;`, which changes `variable` and does nothing else
    Table,    // `text = {items};`
    If,       // `text` is the condition
    Loop,     // `text` is what stands in the parentheses of a `for`
    Jumpable, // an If on setjmp: any statement of `body` may jump to `otherwise`
    Try,      // likewise, by an exception of one of the types in `items`
    Scope,    // `{ body }`
    Break,
    Leave, // of the function; its text is settled last
    Raw,
    Label,
    Comment,
    Blank,
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
    Form form = Form::Simple;
    std::string text;
    Words reads; // by the statement itself, not by those inside it
    std::string variable;
    std::string ifUnread; // what must still be done of a Store whose variable nobody reads
    std::vector<std::string> items;
    Block body;
    Block otherwise;
    std::vector<Place> places;  // the parts of the plan that it stands for
    std::vector<Place> closing; // those that the closing brace of a Scope stands for
    bool declares = false;      // its `variable`
};

Statement statement(Form form, std::string text = {});
Statement simple(std::string text);
Statement store(std::string variable, std::string value, std::string ifUnread = {});
Statement update(std::string variable, std::string_view operation, std::string_view amount);
Statement table(std::string declaration, std::vector<std::string> items);
Statement ifThen(std::string condition, Block body, Block otherwise = {});
Statement scope(Block body);

void append(Block& block, Block more);
Block standingFor(const Place& place, Block block);

// A parent before its children.
void forEachStatement(Block& block, const std::function<void(Statement&)>& visit);
Words readsOf(const Block& block);

} // namespace assay::source
