// Asks before something is done that cannot be taken back. The call returns at once.
#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace assay::ui {

struct Confirmation {
    QString title;
    QString question; // plain text
    QString consequence;
    QString yes; // the deed, as a verb
    QString no;  // if "Cancel" could be read as the deed
};

void askToConfirm(QWidget* window, const Confirmation& asked, std::function<void()> confirmed);

} // namespace assay::ui
