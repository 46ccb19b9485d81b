// A ranking as a table of text, for the terminal and for a batch's report.
#pragma once

#include "engine/rank/ranking.h"
#include "model/text/page.h"

namespace assay {

Tone toneOf(CertificateVerdict verdict);

// The best `maxRows` plans and a count of the rest, then the winner or why there is none.
void addRanking(Page& page, const Ranking& ranking, std::size_t maxRows);

} // namespace assay
