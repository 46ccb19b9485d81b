// The methods of a Java library that a plan may call, by the objects that they make and take.
#pragma once

#include "engine/propose/jvm/supplies.h"

#include <span>

namespace assay {

// A call, and the parameter through which it takes an object.
struct JavaUse {
    const JavaCallable* callable = nullptr;
    std::size_t parameter = 0;
};

class JavaCatalogue {
public:
    explicit JavaCatalogue(const Library& library);
    JavaCatalogue(const JavaCatalogue&) = delete;
    JavaCatalogue& operator=(const JavaCatalogue&) = delete;

    const Library& library() const { return m_library; }
    const std::vector<JavaCallable>& callables() const { return m_callables; }
    const JavaCallable* callable(std::string_view key) const;
    Type typeNamed(std::string_view spelling) const { return m_supplier.typeNamed(spelling); }

    // The constructors, factories, builders and constants that give one, or an object of a class
    // that implements it. The simplest is first, and needs only objects that are simpler still.
    std::span<const JavaCallable* const> makersOf(const Type& type) const;

    // Of those, the one whose objects have the most setters.
    const JavaCallable* richestMakerOf(const Type& type) const;

    // A constructor that makes one from bytes alone, as for a channel in memory.
    const JavaCallable* carrierOf(const Type& type) const;

    // Whether each object that it needs can be made, but for those that are given.
    bool canCall(const JavaCallable& callable, std::span<const std::size_t> given = {}) const;

    // Of the library's methods that take it, or one of its supertypes but Object, those that are
    // not overridden in it.
    std::vector<JavaUse> usesOf(const Type& type) const;

    // The library's own version of a method of one of that type's supertypes; null if it has none.
    const Function* overrideIn(const Type& type, const Function& inherited) const;

    // The library's methods that write out any object at all.
    const std::vector<JavaUse>& serialisers() const { return m_serialisers; }

    // By key.
    std::map<std::string, Message> uncallable() const;

private:
    void findMakers();
    void indexUses(const JavaCallable& callable);
    std::optional<int> costOf(const JavaCallable& maker) const;
    int settersBehind(const JavaCallable& maker) const;
    const supply::Object* missingObject(const JavaCallable& callable,
                                        std::span<const std::size_t> given) const;

    const Library& m_library;
    Supplier m_supplier;
    std::vector<JavaCallable> m_callables;
    std::map<std::string, const JavaCallable*, std::less<>> m_byKey;
    std::map<std::string, Message> m_refused;

    // Each by a type's erased name.
    std::map<std::string, int> m_costs;
    std::map<std::string, std::vector<const JavaCallable*>> m_makers;
    std::map<std::string, std::vector<JavaUse>> m_uses;
    std::map<std::string, int> m_setters;

    std::vector<JavaUse> m_serialisers;
};

} // namespace assay
