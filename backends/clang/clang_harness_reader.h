// Reads harnesses in an assay-parse helper that stays for many files.
#pragma once

#include "engine/audit/harness_reader.h"

#include <functional>
#include <iosfwd>

namespace assay {

// The helper's first argument. Its second is a folder that it may write to.
inline constexpr std::string_view harnessRequestWord = "--harnesses";

class ClangHarnessReader : public HarnessReader {
public:
    std::unique_ptr<HarnessSession> open() const override;
    ProjectYaml readProjectYaml(const std::string& text, const Path& file) const override;
};

// The helper's side: answers requests until there are no more.
void serveHarnesses(std::istream& requests, std::ostream& answers,
                    const std::function<parsed::File(const HarnessSource&)>& read);

} // namespace assay
