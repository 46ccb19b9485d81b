// What the words in Java's names usually mean. These are conventions of the language's users, and
// no library's own.
#pragma once

#include "model/api/function.h"

namespace assay {

enum class JavaWord {
    // of methods
    Parsing,
    Stepping,
    Building,
    Producing, // writes an object out
    Setting,
    Beginning, // a part of what is written
    Ending,
    Sharing, // gives every caller the same object
    // of parameters
    Label, // a short text, such as a name or a key
    Charset,
    Index,
    Size,
    File,
    Folder,
    Address,
    Command,
    ClassName,
    Pattern,
    Query,
};

bool says(std::string_view identifier, JavaWord word);

// `parse` for a.b.Parser.parse, and `Parser` for its constructor or for the class itself.
std::string_view lastNameOf(std::string_view qualified);

// Whether a method's own name says so. A constructor's says nothing.
bool says(const Function& function, JavaWord word);

// `a.b.Parser` for a.b.Parser.parse.
std::string_view ownerNameOf(const Function& function);

// `jsonReader` for a.b.JsonReader, and `bytes` for byte[].
std::string variableNameFor(const Type& type);

} // namespace assay
