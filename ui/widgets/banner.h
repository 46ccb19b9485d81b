// A tinted bar that says something about the page below it, and may offer a remedy.
#pragma once

#include "ui/theme/looks.h"

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace assay::ui {

class IconLabel;

class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr); // hidden until it has something to say

    void say(const Look& look, const QString& plainText);
    QString text() const;
    QPushButton* addButton(const QString& text, std::function<void()> clicked);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    IconLabel* m_icon;
    QLabel* m_text;
    Colour m_colour = Colour::Muted;
};

} // namespace assay::ui
