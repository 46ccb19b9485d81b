// Fields that several forms share, and how a form lines them up.
#pragma once

#include <QString>

class QFormLayout;
class QSpinBox;
class QWidget;

namespace assay::ui {

// Whole seconds from 1, or from 0 if that has a meaning.
QSpinBox* makeSecondsBox(int seconds, const QString& ofZero = {});

QSpinBox* makeCountBox(int count, int least, int most);

// Gives the field its name, and ends it level with those that have buttons for browsing.
void addLevelRow(QFormLayout& form, const QString& name, QWidget* field);

} // namespace assay::ui
