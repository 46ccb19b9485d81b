// The Log tab of the bottom panel: what each job said, and each error, with its time.
#pragma once

#include "ui/session/session.h"

#include <QPlainTextEdit>

namespace assay::ui {

class LogPanel : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit LogPanel(Session& session);

private:
    void logProgress(const Progress& progress);
    void log(const QString& line);

    QString m_lastLine;
};

} // namespace assay::ui
