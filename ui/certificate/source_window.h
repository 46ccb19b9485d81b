// One of the library's files, open at the line that a certificate speaks of.
#pragma once

#include "model/certificate/certificate.h"
#include "model/target/target.h"

#include <QDialog>

namespace assay::ui {

class Banner;
class CodeEditor;
class Session;

class SourceWindow : public QDialog {
    Q_OBJECT

public:
    SourceWindow(Session& session, QWidget* parent);

    // `certified` are the files as the certificate knew them.
    void reveal(const SourceLocation& location, const std::vector<FileDigest>& certified,
                const Target& library);

private:
    Session& m_session;
    Banner* m_notice;
    CodeEditor* m_editor;
    int m_loads = 0; // only the answer to the latest counts
};

} // namespace assay::ui
