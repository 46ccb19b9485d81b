// The pieces of --json output that several verbs share. Evidence has the form that it is stored in.
#pragma once

#include "engine/rank/standing.h"
#include "model/file/files.h"
#include "model/format/json/json_text.h"

namespace assay::cli {

template <class Item, class Convert>
Json arrayOf(const std::vector<Item>& items, Convert convert)
{
    Json array = Json::array();
    for (const Item& item : items)
        array.push_back(convert(item));
    return array;
}

template <class Value>
Json orNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

Json pathJson(const Path& path); // absolute
Json pathOrNull(const std::optional<Path>& path);
Json textOrNull(const std::string& text); // null if it is empty
Json wordsOrNull(const std::optional<Message>& message);

Json gatesJson(const GateResults& gates);
Json standingJson(const Standing& row);

// In these, an input's path is made absolute from the project's folder.
Json faultJson(const Fault& fault, const Path& project);
Json faultsJson(const std::vector<Fault>& faults, const Path& project);
Json certificateJson(const Certificate& certificate, const Path& project);

// With every control character escaped, also those that JSON allows bare.
std::string printedJson(const Json& json);

} // namespace assay::cli
