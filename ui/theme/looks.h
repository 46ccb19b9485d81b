// The one look of each outcome, severity and verdict: a shape, a colour and a word.
#pragma once

#include "model/certificate/certificate.h"
#include "ui/theme/theme.h"

#include <QIcon>

namespace assay::ui {

struct Look {
    QString shape; // the name of an icon
    Colour colour = Colour::Muted;
    QString label;

    QIcon icon() const;
};

Look lookOf(Outcome outcome);
Look lookOf(Severity severity);
Look lookOf(CertificateVerdict verdict);
Look staleLook();

} // namespace assay::ui
