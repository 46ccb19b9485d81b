// The functions of a library that can be honestly called, arranged by the objects that they make
// and take.
#pragma once

#include "engine/propose/calls/readings.h"

#include <span>

namespace assay {

// A function, and the parameter through which it takes some object.
struct Usable {
    const Callable* callable = nullptr;
    std::size_t parameter = 0;
    bool takesItOver = false;
};

class Catalogue {
public:
    Catalogue(const Library& library, Trust trust);
    Catalogue(const Catalogue&) = delete;
    Catalogue& operator=(const Catalogue&) = delete;
    ~Catalogue() = default;

    const Library& library() const { return m_library; }
    Trust trust() const { return m_trust; }
    const std::map<std::string, Message>& uncallable() const { return m_uncallable; }

    // Each function by its likeliest reading, in the headers' order.
    const std::vector<const Callable*>& callables() const { return m_callables; }
    const Callable* callable(std::string_view key) const;
    std::span<const Callable> readings(const Callable& callable) const;

    // Those that make an object for the function with the key `user`, the likeliest first.
    std::vector<const Callable*> makersOf(const Type& object, std::string_view user) const;

    // Those that take an object that `maker` made, and leave it alive. The largest come first.
    std::vector<Usable> usersOf(const Type& object, std::string_view maker) const;

    // The same, and those that take it over.
    std::vector<Usable> takersOf(const Type& object, std::string_view maker) const;

    bool changes(const Callable& callable, std::size_t parameter) const;

private:
    void add(std::variant<std::vector<Callable>, Message> answer, const std::string& key);
    bool sameLifecycle(const Type& object, std::string_view one, std::string_view other) const;

    const Library& m_library;
    Trust m_trust;
    std::map<std::string, std::vector<Callable>, std::less<>> m_readings;
    std::vector<const Callable*> m_callables;
    std::map<std::string, std::vector<const Callable*>> m_makers; // by type, and by its ancestors
    std::map<std::string, std::vector<Usable>> m_users;           // by type
    std::set<std::string> m_withSeveralLives;                     // types
    std::map<std::string, Message> m_uncallable;
};

// As mayChange(), but a C++ function that is given an object of a class is taken to fill it.
bool mayAlter(const Library& library, const Function& function, const Parameter& parameter);

// Whether a constructor's string is data, and so worth the input, and not a name or a separator.
bool parsesText(const Callable& maker);

// Whether each call hands over the next token, event or document of an object that was fed before.
bool yieldsPieces(const Callable& callable);

// Whether it takes any bytes, and writes them in some other form.
bool isEncoder(const Callable& callable);

// Whether it only stores the input, for another call to work on.
bool onlyStoresInput(const Callable& entry);

} // namespace assay
