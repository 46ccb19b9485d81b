// What a library's methods may do outside the JVM or to its state, by their calls into the JDK.
// Where a harness chose the address or the command, a detector's finding would be its own.
#pragma once

#include "engine/api/library.h"

#include <bitset>

namespace assay {

enum class JavaEffect {
    Files,
    Network,
    Processes,
    Threads,
    LoadsClasses,
    CompilesPatterns,
    RunsQueries,
    Count
};

class JavaEffects {
public:
    explicit JavaEffects(const Library& library);

    bool libraryHas(JavaEffect effect) const { return m_anywhere.test(bitOf(effect)); }
    bool hasItself(const Function& function, JavaEffect effect) const;
    bool mayLeadTo(const Function& function, JavaEffect effect) const;

private:
    using Bits = std::bitset<static_cast<std::size_t>(JavaEffect::Count)>;

    static std::size_t bitOf(JavaEffect effect) { return static_cast<std::size_t>(effect); }
    Bits bitsOf(const std::vector<Bits>& table, const Function& function) const;

    const Library& m_library;
    Bits m_anywhere;
    std::vector<Bits> m_own; // by method of the code map
    std::vector<Bits> m_reached;
};

} // namespace assay
