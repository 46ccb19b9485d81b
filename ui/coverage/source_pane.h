// One of the library's files, with how often each line ran.
#pragma once

#include "engine/coverage/reach.h"

#include <QWidget>

namespace assay::ui {

class Banner;
class CodeEditor;
class ElidedLabel;
class Session;

class SourcePane : public QWidget {
    Q_OBJECT

public:
    explicit SourcePane(Session& session);

    void setResults(std::shared_ptr<const SavedReach> saved); // and shows no file
    void reveal(const SourceLocation& location);

private:
    struct Loaded;

    static Loaded load(const std::string& file, const std::string& bytes, const SavedReach& saved);
    void present(const Loaded& loaded);
    void goToLine();

    Session& m_session;
    ElidedLabel* m_title;
    QWidget* m_legend;
    Banner* m_notice;
    CodeEditor* m_editor;
    std::shared_ptr<const SavedReach> m_saved;
    SourceLocation m_wanted;
    int m_loads = 0; // only the answer to the latest counts
};

} // namespace assay::ui
