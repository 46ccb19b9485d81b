// A piece of a wide plan that can be put in or left out: an opening, or an extension of another
// graft.
#pragma once

#include "engine/propose/composer.h"
#include "engine/search/bench.h"

#include <set>

namespace assay::search {

using GraftId = std::size_t;

struct Graft {
    std::optional<GraftId> parent; // none: it is an opening
    std::string topic;             // the function or field that it is about
    std::string siteKind;
    Position at;
    Plan parts;       // what it does and declares. The optional step around it is not in here
    std::string step; // the id of that optional step
    std::uint32_t salt = 0;
    std::vector<Assumption> assumptions;
    bool lifted = false;
    bool isIncidental = false;

    int gain = 0;            // edges that it was the first to reach
    Seconds cost{};          // of one execution that takes it
    bool configures = false; // it comes before the main path, and may change that
    bool stifles = false;    // and then the main path fails early, or crawls
    int oneIn = 2;
    int strikes = 0; // times that it had to be mended, or lost an extension
    bool removed = false;

    // Of an opening.
    std::size_t harness = 0;
    InputIds inputs;
    std::string writes; // as Opening has it, until its ids are made fresh
};

std::uint32_t saltFrom(std::uint32_t salt, std::string_view text);

// `doc::Node::at(int)` gives `doc_Node_at`, and `a.b.Node.at(int)` gives `Node_at`.
std::string identifierFrom(std::string_view topic);

// Its slices take no bytes from those of any other opening.
Graft graftOf(Opening opening, std::uint32_t salt);
Graft graftOf(Extension extension, GraftId parent, const Site& site, std::uint32_t salt);

using Ids = std::set<std::string>;

Ids idsOf(Plan plan);

// Renames what it defines until none of that is taken, and then takes those ids.
void makeIdsFresh(Graft& graft, Ids& taken);

// Whether that step, slice, resource, scratch or stub is its own.
bool defines(const Graft& graft, const std::string& id);

// Of its calls to its topic; of its last step, if it makes no such call.
StepTally topicTally(const Graft& graft, const Tryout& tryout);

} // namespace assay::search
