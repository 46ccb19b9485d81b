// A file that is read off the UI thread and shown with marks.
#pragma once

#include "ui/plans/source/code_editor.h"

#include <string>

namespace assay::ui {

class Background;

class FilePane : public CodeEditor {
public:
    FilePane(Background& background, const QString& accessibleName);

    // With no file it is emptied. The first of `lines` is brought into view.
    void present(const std::string& file, std::vector<LineNote> notes,
                 const std::vector<int>& lines);
    void forget() { m_file.clear(); } // so that the file is read again
    const std::string& file() const { return m_file; }

private:
    void mark();

    Background& m_background;
    std::string m_file;
    std::vector<LineNote> m_notes;
    std::vector<LineRange> m_lines;
    int m_reads = 0;
};

} // namespace assay::ui
