// Reads the objects of a Harness Forge plan, keeping each key that means nothing here.
#pragma once

#include "model/format/json/fields.h"
#include "model/plan/plan.h"

namespace assay {

using Carried = decltype(Plan::carried);

inline void carry(const JsonNode& node, Carried& carried)
{
    carried[node.pointer()] = node.json().dump();
}

inline void carryUnread(const Fields& fields, Carried& carried)
{
    for (const auto& [key, node] : fields.unread())
        carry(node, carried);
}

// The items of a list that may be left out.
inline std::vector<JsonNode> itemsAt(Fields& fields, std::string_view key)
{
    const auto list = fields.take(key);
    return list ? list->items() : std::vector<JsonNode>();
}

} // namespace assay
