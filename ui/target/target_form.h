// The fields of a target, of which its kind shows those that apply.
#pragma once

#include "ui/target/target_check.h"
#include "ui/target/words_field.h"

#include <map>

class QComboBox;
class QFormLayout;
class QDoubleSpinBox;

namespace assay::ui {

class TargetForm : public QWidget {
    Q_OBJECT

public:
    TargetForm();

    TargetKind kind() const;
    TargetRequest request() const; // of the fields that are shown
    void present(const TargetRequest& request);
    void add(const TargetRequest& request); // to what is there

    const std::map<TargetField, WordsField*>& fields() const { return m_fields; }
    WordsField& field(TargetField which) const { return *m_fields.at(which); }
    TargetField firstField() const; // the one that its kind cannot do without

Q_SIGNALS:
    void changed();
    void kindChanged();

private:
    using Kinds = std::vector<TargetKind>;

    void addLibraryRows();
    void addJavaRows();
    void addJava(TargetRequest request);
    void addProgramRows();
    void addBuildRows();
    void addRow(const Kinds& kinds, const QString& label, QWidget* control);
    void addCaption(const Kinds& kinds, const QString& text);
    WordsField& addField(const Kinds& kinds, TargetField which, const QString& label,
                         WordsField::Holds holds, const QString& placeholder);
    void showKind();
    std::vector<std::string> valuesOf(TargetField which) const; // none if it is not shown
    std::string valueOf(TargetField which) const;
    ProgramTarget program() const;

    QFormLayout* m_form;
    QComboBox* m_kind;
    QComboBox* m_language;
    QComboBox* m_delivery;
    QDoubleSpinBox* m_settle;
    std::map<TargetField, WordsField*> m_fields;
    std::vector<Kinds> m_rowKinds;
};

} // namespace assay::ui
