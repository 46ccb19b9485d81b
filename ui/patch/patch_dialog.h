// Asks for a patch, the library that it is for, and how hard to try.
#pragma once

#include "engine/patch/patch_request.h"
#include "ui/model_producer/model_fields.h"
#include "ui/widgets/form_dialog.h"

class QCheckBox;

namespace assay::ui {

class PatchBook;

class PatchDialog : public FormDialog {
public:
    // It starts from the book's last request, or else from the chosen target.
    PatchDialog(PatchBook& book, QWidget* parent);

    void setPatchFile(const Path& file);

private:
    void addPatchFields();
    void addLibraryFields();
    void addLimitFields();
    void present(const PatchRequest& request);
    void followChoices();
    void suggestRoot();
    bool isOfRevisions() const;
    bool namesOwnFiles() const;
    TargetRequest library() const;
    PatchRequest request() const;
    QString whatIsMissing() const;
    void submit();

    PatchBook& m_book;
    std::vector<TargetRequest> m_libraries; // in the order of m_library
    QComboBox* m_kind = nullptr;
    WordsField* m_file = nullptr;
    WordsField* m_old = nullptr;
    WordsField* m_new = nullptr;
    WordsField* m_root = nullptr;
    QCheckBox* m_applied = nullptr;
    QComboBox* m_library = nullptr;
    WordsField* m_headers = nullptr;
    WordsField* m_sources = nullptr;
    WordsField* m_reproducer = nullptr;
    WordsField* m_harness = nullptr;
    QSpinBox* m_budget = nullptr;
    QSpinBox* m_wanted = nullptr;
    QSpinBox* m_attempts = nullptr;
    QSpinBox* m_functions = nullptr;
    QSpinBox* m_depth = nullptr;
    QCheckBox* m_useModel = nullptr;
    std::optional<ModelFields> m_model;
};

} // namespace assay::ui
