// One of the library's files, open at the line that a certificate speaks of.
#pragma once

#include "model/certificate/certificate.h"

#include <QDialog>

namespace assay::ui {

class Background;
class Banner;
class CodeEditor;

class SourceWindow : public QDialog {
    Q_OBJECT

public:
    SourceWindow(Background& background, QWidget* parent);

    // `certified` are the files as the certificate knew them.
    void reveal(const SourceLocation& location, const std::vector<FileDigest>& certified);

private:
    Background& m_background;
    Banner* m_notice;
    CodeEditor* m_editor;
    int m_loads = 0; // only the answer to the latest counts
};

} // namespace assay::ui
