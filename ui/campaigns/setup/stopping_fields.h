// The stopping rules' settings: the one rule that a new campaign may opt in to, and the thresholds
// with which all rules are tried on recorded trials.
#pragma once

#include "engine/comparison/study.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace assay::ui {

class DurationField;
class ThresholdField;

// Adds its rows to `form`.
class StoppingFields : public QObject {
    Q_OBJECT

public:
    StoppingFields(QFormLayout& form, QObject* parent);

    void present(const std::optional<StoppingChoice>& choice);
    std::optional<StoppingChoice> choice() const;

Q_SIGNALS:
    void changed();

private:
    std::optional<StoppingRule> rule() const;

    QComboBox* m_rule;
    std::map<StoppingRule, ThresholdField*> m_thresholds;
    DurationField* m_warmUp;
};

class TriedRules : public QWidget {
    Q_OBJECT

public:
    TriedRules();

    void present(const std::optional<StoppingChoice>& own); // a campaign's, or the usual ones
    void fill(StudyOptions& options) const;

Q_SIGNALS:
    void changed();

private:
    std::map<StoppingRule, ThresholdField*> m_thresholds;
    DurationField* m_warmUp;
};

} // namespace assay::ui
