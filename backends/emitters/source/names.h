// Hands out identifiers that are as near as possible to the wanted text, and hide nothing.
#pragma once

#include "backends/emitters/source/tokens.h"

namespace assay::source {

class Names {
public:
    // Keeps the words of some C text from being handed out.
    void avoid(std::string_view text);

    std::string claim(std::string_view wanted);

private:
    bool isFree(const std::string& name) const;

    Words m_taken;
};

} // namespace assay::source
