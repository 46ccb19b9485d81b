// The one look and the one name of what findings are made of.
#pragma once

#include "model/finding/finding.h"
#include "ui/theme/looks.h"

#include <QCoreApplication>

namespace assay::ui {

struct FindingWords {
    Q_DECLARE_TR_FUNCTIONS(FindingWords)
};

Look blameLook(Party party);
Look blameLook(const Finding& finding); // Assay's own, whatever a person has recorded
QString statusText(FindingStatus status);
QString rungText(int rung, LadderKind ladder); // "Rung 3: The library violates memory safety"
bool isInJava(const Finding& finding);         // its harness is, whatever code has the fault
QString labelText(FindingId id);
QString labelsText(const std::vector<FindingId>& ids); // "F-0001", "3 findings"; none: all
QString inputsText(const Finding& finding);            // "3 inputs", "1 log"
QString inputText(const FindingInput& input);          // its file's name, and its size
QString bytesText(std::int64_t size);
QString bylineText(const std::string& author, const std::string& time);

} // namespace assay::ui
