// What C++ declarations are called from global scope. In C, each is simply its name.
#pragma once

#include "backends/libclang/cursor.h"

namespace assay::libclang {

bool isInCxxUnit(CXCursor cursor);
bool isClass(CXCursor cursor);    // or struct or union, and their templates
bool isFunction(CXCursor cursor); // or member function, and their templates
bool hasSelf(CXCursor function);  // a method or destructor
bool hasCxxLinkage(CXCursor function);
bool isPublicMember(CXCursor cursor); // true also of what is in no class

std::string qualifiedNameOf(CXCursor declaration);
std::vector<CXCursor> parametersOf(CXCursor function);

// Function::symbol and Function::overload.
std::string symbolOf(CXCursor function);
std::string overloadOf(CXCursor function);

// The template that an instance was made from; the cursor itself if it is written out.
CXCursor patternOf(CXCursor declaration);

// Of an instance of a function template, without the angle brackets; otherwise empty.
std::string templateArgumentsOf(CXCursor function);

// All public ancestors, each before its own.
std::vector<std::string> basesOf(CXType type);

// As Body::key has it: its pattern's Function::key, after its file's name if it is static.
std::string bodyKeyOf(CXCursor function);

// As Body::signature has it. All that override one method share theirs, and nothing else does.
std::string dispatchSignatureOf(CXCursor function);

} // namespace assay::libclang
