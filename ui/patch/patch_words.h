// The one look and the one name of what a patch check is made of.
#pragma once

#include "model/patch/patch_check.h"
#include "ui/theme/looks.h"

#include <QCoreApplication>

namespace assay::ui {

struct PatchWords {
    Q_DECLARE_TR_FUNCTIONS(PatchWords)
};

enum class PatchSide { Before, After };

Look lookOf(PatchVerdict verdict);
Look lookOf(FaultFate fate);
Look lookOf(AttemptOutcome outcome);
Look lookOf(const std::optional<LinesRun>& lines); // all ran, some, none, or not measured

QString headlineOf(PatchVerdict verdict);                    // "The patch is incomplete"
QString endingText(const std::optional<CrashRecord>& crash); // "SEGV in parse", "runs clean"
QString patchName(const std::string& patch);                 // its file's name, or its revisions
QString linesText(const std::optional<LinesRun>& lines);

// The position in the region of the innermost function of its stack that is there.
std::optional<std::size_t> placeInRegion(const CrashRecord& crash, const PatchCheck& check);

} // namespace assay::ui
