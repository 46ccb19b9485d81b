// Tries the stopping rules on trials that were recorded in the published CSV form. It needs no
// project.
#pragma once

#include "engine/comparison/recorded_trials.h"
#include "ui/plans/document/latest_answer.h"

#include <QDialog>

class QComboBox;

namespace assay::ui {

class Banner;
class SectionView;
class Session;
class TriedRules;
class WordsField;

class SaturationDialog : public QDialog {
    Q_OBJECT

public:
    SaturationDialog(Session& session, QWidget* parent);

private:
    SaturationRequest request() const;
    void study();

    Session& m_session;
    WordsField* m_files;
    WordsField* m_plotData;
    WordsField* m_bugTimes;
    QComboBox* m_fuzzer;
    Banner* m_problem;
    TriedRules* m_rules;
    SectionView* m_section;
    LatestAnswer m_asking;
};

} // namespace assay::ui
