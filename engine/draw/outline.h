// A plan's tree of steps as a flat list of nodes, top to bottom. Both drawings are built on it.
#pragma once

#include "model/message/message.h"
#include "model/plan/edit.h"

#include <set>

namespace assay {

enum class NodeKind {
    Slice,
    Scratch,
    Stub,
    Resource,
    Call,
    Assign, // also a put or an advance
    Exit,
    RawBlock,
    Loop,      // the head of a group
    Choice,    // the head of a group
    Attempt,   // the head of a group
    Otherwise, // between a choice's arms; absent if the second is empty
    End,       // the foot of a group
};

constexpr bool isContainer(NodeKind kind)
{
    return kind == NodeKind::Loop || kind == NodeKind::Choice || kind == NodeKind::Attempt;
}

enum class EdgeKind { Feeds, Lends, Result, Creates, Uses, Destroys };

constexpr bool concernsResource(EdgeKind kind)
{
    return kind >= EdgeKind::Creates;
}

Message nameOf(EdgeKind kind);

// One parameter of a call.
struct Port {
    std::string parameter;
    std::string type;
    std::optional<Message> value; // none if the call gives it no argument
    bool introducesInput = false; // it is the first to take its slice or scratch
};

// A node's mention of a variable or of an earlier call.
struct Reference {
    EdgeKind kind = EdgeKind::Feeds;
    Place to;
    std::optional<std::size_t> port; // none for the node as a whole
};

struct Node {
    NodeKind kind = NodeKind::Call;
    Place place;
    Message title;
    Message detail; // a variable's type, a call's guards, or how much a fold holds
    std::size_t depth = 0;
    std::vector<Port> ports;
    std::vector<Reference> references;
    std::optional<Position> gapAbove;
    bool undeclared = false;
    bool folded = false;  // it stands for all the steps inside it, and heads no group
    std::string contents; // the functions that those call

    Place placeOfPort(std::size_t port) const;
};

// An open loop, choice or attempt, by the indices of its nodes.
struct Group {
    std::size_t head = 0;
    std::optional<std::size_t> otherwise;
    std::size_t end = 0;
};

struct Outline {
    std::vector<Node> nodes;
    std::vector<Group> groups; // a group before those inside it

    // The steps inside folded ones and the variables that only they mention, each with the folded
    // step that stands for it.
    std::map<Place, Place> hidden;
};

// The ids of the containers that are drawn as one node.
using Folds = std::set<std::string>;

// The optional steps that hold anything. They are folded when a plan is opened.
Folds optionalStepsOf(const Plan& plan);

Outline outlineOf(const Plan& plan, const Folds& folds = {});

} // namespace assay
