// Stands where there is nothing to show yet, and says what to do next.
#pragma once

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace assay::ui {

class EmptyState : public QWidget {
    Q_OBJECT

public:
    // With no icon it is small enough for a dock or a panel.
    EmptyState(const QString& icon, const QString& title, const QString& advice,
               QWidget* parent = nullptr);

    void setText(const QString& title, const QString& advice);

    // The first button is the prominent one.
    QPushButton* addButton(const QString& text, std::function<void()> clicked);

private:
    QLabel* m_title;
    QLabel* m_advice;
    QHBoxLayout* m_buttons;
};

} // namespace assay::ui
