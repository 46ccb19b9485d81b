// A list of seeds or of dictionary entries, beside the bytes of the chosen one.
#pragma once

#include "engine/seeds/starting_inputs.h"

#include <QWidget>

class QHBoxLayout;
class QLineEdit;
class QPushButton;
class QTableView;

namespace assay::ui {

class HexView;
class InputsModel;

class InputsPage : public QWidget {
    Q_OBJECT

public:
    InputsPage(const QString& name, const QString& nameOfNew);

    void setInputs(std::vector<StartingInput> inputs);
    void addButton(QPushButton* button);
    QLineEdit& typing() { return *m_typing; }

Q_SIGNALS:
    void additionTyped();
    void removalRequested(const std::vector<std::string>& ids);

private:
    const StartingInput& inputAt(const QModelIndex& shown) const;
    std::vector<std::string> removableIds() const;
    void showChosen();

    InputsModel* m_model;
    QTableView* m_table;
    HexView* m_bytes;
    QLineEdit* m_typing;
    QPushButton* m_remove;
    QHBoxLayout* m_controls;
};

} // namespace assay::ui
