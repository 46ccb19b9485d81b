// The texts beside the drawing: the harness, the plan's JSON, and the header that declares a call.
#pragma once

#include <QTabWidget>

namespace assay {
struct ApiFunction;
}

namespace assay::ui {

class CodeEditor;
class PlanDocument;
class Session;

class SourceTabs : public QTabWidget {
    Q_OBJECT

public:
    SourceTabs(Session& session, PlanDocument& document, QWidget* parent = nullptr);

    // In its header, below its doc comment. Without the header, what the plan says of it.
    void showDeclaration(const std::string& function);

private:
    void showHeader(const QString& name, const QString& text, int line, int commentLines);
    void showSignature(const ApiFunction& declared);

    Session& m_session;
    PlanDocument& m_document;
    CodeEditor* m_header;
};

} // namespace assay::ui
