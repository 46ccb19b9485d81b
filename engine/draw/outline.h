// A plan's tree of steps as a flat list of nodes, top to bottom. Both drawings are built on it.
#pragma once

#include "model/message/message.h"
#include "model/plan/edit.h"

namespace assay {

enum class NodeKind {
    Slice,
    Scratch,
    Resource,
    Call,
    Assign,
    Exit,
    RawBlock,
    Loop,      // the head of a group
    Choice,    // the head of a group
    Otherwise, // between a choice's arms; absent if the second is empty
    End,       // the foot of a group
};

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
    Message detail; // a variable's type, or a call's guards
    std::size_t depth = 0;
    std::vector<Port> ports;
    std::vector<Reference> references;
    std::optional<Position> gapAbove;
    bool undeclared = false;

    Place placeOfPort(std::size_t port) const;
};

// A loop or a choice, by the indices of its nodes.
struct Group {
    std::size_t head = 0;
    std::optional<std::size_t> otherwise;
    std::size_t end = 0;
};

struct Outline {
    std::vector<Node> nodes;
    std::vector<Group> groups; // a group before those inside it
};

Outline outlineOf(const Plan& plan);

} // namespace assay
