// A stored text opens by saying what it is: `"format": "assay-plan", "version": 1`.
#pragma once

#include "model/format/json/fields.h"

namespace assay {

struct FileKind {
    std::string_view format;
    int version = 1; // the newest that this release reads, and the one that it writes
};

// Refuses a file of another kind or of a newer version.
void mapFileKind(Fields& fields, const FileKind& kind);

template <class T>
std::string writeVersioned(const FileKind& kind, const T& value)
{
    Json json;
    Fields fields(json);
    mapFileKind(fields, kind);
    mapFields(fields, const_cast<T&>(value));
    return jsonText(json);
}

template <class T>
T readVersioned(const FileKind& kind, const JsonDocument& document)
{
    T value{};
    Fields fields(document.root());
    mapFileKind(fields, kind);
    mapFields(fields, value);
    fields.refuseUnread();
    return value;
}

} // namespace assay
