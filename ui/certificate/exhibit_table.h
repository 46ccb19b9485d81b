// The things that a gate looked at, the worst first. Each row leads to its source line or its node.
#pragma once

#include "ui/certificate/links.h"

#include <QLayout>

namespace assay::ui {

QLayout* makeExhibitTable(const QString& name, const std::vector<Exhibit>& exhibits,
                          std::int64_t leftOut, const CertificateLinks& links);

} // namespace assay::ui
