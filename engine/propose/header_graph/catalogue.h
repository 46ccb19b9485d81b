// The functions of a library that can be honestly called, arranged by the objects that they make
// and take.
#pragma once

#include "engine/propose/header_graph/needs.h"

namespace assay {

class Catalogue {
public:
    explicit Catalogue(const Library& library);

    const Library& library() const { return m_library; }
    const std::vector<Callable>& callables() const { return m_callables; }
    const std::map<std::string, Message>& uncallable() const { return m_uncallable; }

    // Those that make an object for the function `user`, the likeliest first.
    std::vector<const Callable*> makersOf(const Type& object, std::string_view user) const;

    // Those that work on an object that `maker` made, and leave it alive. The largest come first.
    std::vector<const Callable*> usersOf(const Type& object, const Function& maker) const;

private:
    bool sameLifecycle(const Type& object, std::string_view one, std::string_view other) const;

    const Library& m_library;
    std::vector<Callable> m_callables;
    std::map<std::string, Message> m_uncallable;
};

// The object that a call makes, as a pointer: its owned result, or else what it fills.
std::optional<Type> productOf(const Callable& callable);

// Whether a constructor's string is data, and so worth the input, and not a name or a separator.
bool parsesText(const Callable& maker);

// Whether each call hands over the next token, event or document of an object that was fed before.
bool yieldsPieces(const Callable& callable);

} // namespace assay
