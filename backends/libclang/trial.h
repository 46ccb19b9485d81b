// Asks the compiler many small questions in one parse. Each is a declaration after the headers.
#pragma once

#include "backends/libclang/unit.h"

#include <functional>
#include <map>

namespace assay::libclang {

class Trial {
public:
    using Answer = std::function<void(CXCursor declaration)>;

    Trial(std::string file, std::vector<std::string> flags, std::string includes);

    // `declaration` is one line that declares `@`. `answer` is called only if it compiles.
    void ask(std::string declaration, Answer answer);
    void define(const std::string& line);
    void run() const;

private:
    std::string m_file;
    std::vector<std::string> m_flags;
    std::string m_text;
    int m_lines;
    std::map<int, Answer> m_answers; // by line
};

} // namespace assay::libclang
