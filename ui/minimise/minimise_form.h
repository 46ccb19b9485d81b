// The files and options of a minimisation.
#pragma once

#include "engine/minimise/minimise_file.h"

#include <QWidget>

class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace assay::ui {

class WordsField;

class MinimiseForm : public QWidget {
    Q_OBJECT

public:
    MinimiseForm();

    // None if a file is not named, and then the field says so.
    std::optional<MinimiseRequest> request();

private:
    void addFiles(QFormLayout& form);
    void addNumbers(QFormLayout& form);
    void addSwitches(QFormLayout& form);

    WordsField* m_script;
    WordsField* m_input;
    WordsField* m_output;
    WordsField* m_limits;
    QSpinBox* m_workers;
    QSpinBox* m_timeout;
    QSpinBox* m_zeroChar;
    QDoubleSpinBox* m_bisectSkip;
    QDoubleSpinBox* m_zeroSkip;
    MinimiseRequest m_switched; // as the check boxes stand
};

} // namespace assay::ui
