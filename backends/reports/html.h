// The pieces that every HTML page is made of.
#pragma once

#include "model/report/document.h"

namespace assay::doc {
struct IllustratedReport;
} // namespace assay::doc

namespace assay::html {

// `content` is markup already.
std::string element(std::string_view tag, std::string_view content, std::string_view classes = {});

std::string styled(const doc::Phrase& phrase);
std::string blocksHtml(const doc::Blocks& blocks);
std::string pageHtml(const Message& title, const Message& subtitle, std::string_view body,
                     std::string_view moreStyle = {});

std::string illustratedHtml(const doc::IllustratedReport& report);

} // namespace assay::html
