// Preprocesses a source with clang, and reads its sites with libclang in the assay-parse helper.
#pragma once

#include "engine/control/site_reader.h"

namespace assay {

class ClangSiteReader : public SiteReader {
public:
    std::optional<sites::Unit> readSource(const BuiltLibrary& library, const std::string& source,
                                          const std::stop_token& stop) const override;
    sites::Unit readHarness(const BuiltLibrary& library, const SourceFile& harness,
                            const std::stop_token& stop) const override;
    UnseenCode readUnseenCode(const BuiltLibrary& library, const std::string& source,
                              const std::stop_token& stop) const override;
    Driver driver() const override;
};

// The helper's side: it is started with this word, the file and the flags. It prints the encoding,
// or exits with this code if the file has errors.
inline constexpr std::string_view sitesRequestWord = "--sites";
inline constexpr int sitesUnreadableCode = 2;
std::string encodeSites(const sites::Unit& unit);

} // namespace assay
