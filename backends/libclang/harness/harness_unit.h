// One parse of a harness, on top of the standard headers, which are parsed once for all harnesses.
#pragma once

#include "backends/libclang/harness/words.h"
#include "engine/audit/harness_reader.h"
#include "model/file/files.h"

#include <map>
#include <set>

namespace assay::libclang {

// The file that declares what the missing headers would have.
inline const std::string standInFile = "/assay-stand-ins.h";

struct StandardHeaders {
    std::vector<std::string> flags; // that select the language and bring them in
    std::set<std::string> files;
};

// Writes the precompiled header to `file`.
StandardHeaders precompileStandardHeaders(const HarnessSource& source, const Path& file);

struct Complaint {
    std::string message;
    FilePlace place;
    bool isOfSyntax = false;

    std::string quoted() const; // the first name in it
    bool says(std::string_view phrase) const { return message.find(phrase) != std::string::npos; }
};

enum class Provenance { Own, StandIn, Standard, Library };

class HarnessUnit {
public:
    // `texts` stand in the place of files.
    HarnessUnit(const HarnessSource& source, const StandardHeaders& standard,
                const std::map<std::string, std::string>& texts);

    CXTranslationUnit handle() const { return m_unit.get(); }
    const std::vector<Complaint>& errors() const { return m_errors; }

    // The harness, and the headers of helpers that it includes.
    std::vector<Words>& ownFiles() { return m_ownFiles; }
    const Words* wordsOf(CXFile file) const; // null unless it is one of those

    Provenance provenanceOf(CXCursor declaration) const;
    CXCursor cursorAt(const Words& words, int index) const;

private:
    void readErrors();
    void readOwnFiles(const HarnessSource& source);
    bool isStandard(const std::string& file) const;

    const StandardHeaders& m_standard;
    std::unique_ptr<void, void (*)(CXIndex)> m_index;
    std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> m_unit;
    std::vector<Complaint> m_errors;
    std::vector<Words> m_ownFiles;
    mutable std::map<CXFile, Provenance> m_provenances;
};

std::string pathOf(CXFile file);

} // namespace assay::libclang
