// Makes a harness parse without its library's headers. What the errors of one parse show to be
// missing is declared, or the source is put more simply, for the next. No line moves.
#pragma once

#include "backends/libclang/harness/harness_unit.h"
#include "backends/libclang/harness/name_uses.h"

namespace assay::libclang {

// Stands for `auto` where nothing can be deduced.
inline const std::string unknownTypeName = "$unknown";

class StandIns {
public:
    explicit StandIns(const HarnessSource& source);

    // By file: the harness's own as they now read, and the declarations.
    const std::map<std::string, std::string>& texts() const { return m_texts; }

    // False if another parse would show no more. It leaves the unit's words edited otherwise.
    bool learnFrom(HarnessUnit& unit);

private:
    void note(const HarnessUnit& unit, const Complaint& error);
    void flattenNames(Words& words);
    void classify(const std::vector<Words>& files);
    std::string declarations() const;

    bool m_isCxx;
    std::map<std::string, std::string> m_texts;
    std::map<std::string, NameUse> m_unknown;
    std::set<std::string> m_unknownMembers;
    std::set<std::string> m_incomplete; // `struct name`
    std::set<std::string> m_clashing;   // the harness turned out to declare them
};

// `a::b` for the `a$$b` that stood in for it.
std::string unflattened(std::string name);

} // namespace assay::libclang
